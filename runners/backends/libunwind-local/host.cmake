execute_process(COMMAND "${UNWINDCHECK_TOOLCHAINS}/fetch-source" libunwind
                OUTPUT_VARIABLE local_source OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
# Fetch again if the cache is emptied.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${local_source}/configure")

set(local_build "${PROJECT_BINARY_DIR}/libunwind-local-build")
file(GLOB local_adapters CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.c")
list(TRANSFORM local_adapters REPLACE ".*/(.*)\\.c$" "${local_build}/\\1.so" OUTPUT_VARIABLE local_libraries)
string(JOIN " " local_compiler ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_C_COMPILER}")
add_custom_command(
  OUTPUT ${local_libraries}
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${local_compiler}"
          "${UNWINDCHECK_TOOLCHAINS}/build-libunwind-local" "${local_source}" ${UNWINDCHECK_HOST} "${local_build}"
  COMMAND "${CMAKE_COMMAND}" -E copy ${local_libraries} "${UNWINDCHECK_HOST_DIR}/"
  DEPENDS "${UNWINDCHECK_TOOLCHAINS}/build-libunwind-local" "${UNWINDCHECK_TOOLCHAINS}/common/autotools.sh"
          "${local_source}/configure" ${local_adapters} "${CMAKE_CURRENT_LIST_DIR}/common.h"
          "${CMAKE_CURRENT_LIST_DIR}/../in-process/include/unwindcheck.h"
  COMMENT "Building libunwind's local API for ${UNWINDCHECK_HOST}"
  VERBATIM)
add_custom_target(libunwind-local ALL DEPENDS ${local_libraries})

# Never built: it tells clang-tidy how the adapters are compiled.
add_library(libunwind-local-sources OBJECT EXCLUDE_FROM_ALL ${local_adapters})
target_include_directories(libunwind-local-sources SYSTEM PRIVATE "${local_build}/objects/include"
                           "${local_build}/source/include" "${CMAKE_CURRENT_LIST_DIR}/../in-process/include")
