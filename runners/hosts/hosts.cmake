# A CMake project has one compiler, so the project in this folder is built once for each architecture. The
# targets are host-<arch>, and hosts for all.
include(ExternalProject)
add_custom_target(hosts)
foreach(host IN LISTS UNWINDCHECK_ARCHS)
  ExternalProject_Add(host-${host}
    SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}"
    BINARY_DIR "${PROJECT_BINARY_DIR}/hosts/${host}"
    CMAKE_CACHE_ARGS
      "-DCMAKE_TOOLCHAIN_FILE:FILEPATH=${PROJECT_SOURCE_DIR}/toolchains/${host}.cmake"
      "-DCMAKE_BUILD_TYPE:STRING=${CMAKE_BUILD_TYPE}"
      "-DCMAKE_C_FLAGS_RELEASE:STRING=${CMAKE_CXX_FLAGS_RELEASE}"
      "-DCMAKE_CXX_FLAGS_RELEASE:STRING=${CMAKE_CXX_FLAGS_RELEASE}"
      "-DCMAKE_COMPILE_WARNING_AS_ERROR:BOOL=${CMAKE_COMPILE_WARNING_AS_ERROR}"
      "-DCMAKE_CXX_COMPILER_LAUNCHER:STRING=${CMAKE_CXX_COMPILER_LAUNCHER}"
      "-DUNWINDCHECK_ARCHS:STRING=${UNWINDCHECK_ARCHS}"
      "-DUNWINDCHECK_LIB_DIR:PATH=${UNWINDCHECK_LIB_DIR}"
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
  add_dependencies(hosts host-${host})
endforeach()

# Sets `result` to the words that run a program of `host` under QEMU.
function(unwindcheck_emulator result host)
  unwindcheck_toolchain_setting(emulator ${host} CMAKE_CROSSCOMPILING_EMULATOR)
  set(${result} ${emulator} PARENT_SCOPE)
endfunction()
