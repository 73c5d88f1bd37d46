include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/../../formats/core/core.cmake")

execute_process(COMMAND "${UNWINDCHECK_TOOLCHAINS}/fetch-source" libunwind
                OUTPUT_VARIABLE native_source OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
# Fetch again if the cache is emptied.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${native_source}/configure")

set(native_build "${PROJECT_BINARY_DIR}/libunwind-native")
string(JOIN " " native_compiler ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_C_COMPILER}")
add_custom_command(
  OUTPUT "${native_build}/lib/libunwind-native.a"
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${native_compiler}"
          "${UNWINDCHECK_TOOLCHAINS}/build-libunwind-native" "${native_source}" ${UNWINDCHECK_HOST} "${native_build}"
  DEPENDS "${UNWINDCHECK_TOOLCHAINS}/build-libunwind-native" "${UNWINDCHECK_TOOLCHAINS}/common/autotools.sh"
          "${native_source}/configure"
  COMMENT "Building libunwind's ptrace and coredump libraries for ${UNWINDCHECK_HOST}"
  VERBATIM)
add_custom_target(libunwind-native-build DEPENDS "${native_build}/lib/libunwind-native.a")

unwindcheck_library(libunwind_native SOURCES native_adapter.cpp
                    LINK unwindcheck_core_file "${native_build}/lib/libunwind-native.a")
target_include_directories(unwindcheck_libunwind_native SYSTEM PUBLIC "${native_build}/include")
target_compile_definitions(unwindcheck_libunwind_native PRIVATE UNWINDCHECK_HOST="${UNWINDCHECK_HOST}")
target_link_options(unwindcheck_libunwind_native INTERFACE -static)
add_dependencies(unwindcheck_libunwind_native libunwind-native-build)
set_target_properties(unwindcheck_libunwind_native unwindcheck_core_file PROPERTIES EXCLUDE_FROM_ALL ON)
