if(UNWINDCHECK_HOST STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
  return()
endif()

set(kit_folder "${UNWINDCHECK_HOST_DIR}/kits")
set(kit_libraries "")
include("${CMAKE_CURRENT_LIST_DIR}/kits.cmake")

# The compiler for trees, which finds the host's zlib. It goes on the PATH, because CC cannot hold a space.
file(GENERATE OUTPUT "${kit_folder}/host-cc"
     CONTENT "#!/bin/sh\nexec '${CMAKE_C_COMPILER}' \"$@\" '-L${libdw_folder}'\n"
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
