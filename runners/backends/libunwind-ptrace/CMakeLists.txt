# Two folders below the prefix, like the tool, so that it finds the kernels and the guests' programs.
add_executable(libunwind-ptrace-relay batch.cpp guest_relay.cpp)
target_link_libraries(libunwind-ptrace-relay PRIVATE unwindcheck_backend_sdk unwindcheck_guest
                      libunwind::${CMAKE_HOST_SYSTEM_PROCESSOR})
set_target_properties(libunwind-ptrace-relay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
add_dependencies(libunwind-native libunwind-ptrace-relay)

unwindcheck_toolchain_setting(also_native ${CMAKE_HOST_SYSTEM_PROCESSOR} UNWINDCHECK_ALSO_RUNS)
foreach(host IN LISTS UNWINDCHECK_ARCHS)
  set(program "${UNWINDCHECK_LIB_DIR}/hosts/${host}/libunwind-ptrace")
  if(NOT host STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR AND NOT host IN_LIST also_native)
    set(program "${UNWINDCHECK_LIB_DIR}/../../libexec/libunwind-ptrace-relay")
    add_dependencies(libunwind-native kernel-image-${host})
  endif()
  unwindcheck_offer(libunwind-ptrace ARCH ${host} HOST ${host} TIER full BUILT_BY libunwind-native COMMAND "${program}")
endforeach()
