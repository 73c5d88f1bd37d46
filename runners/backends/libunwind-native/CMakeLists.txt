# What libunwind-coredump and libunwind-ptrace share. They need one more libunwind for each architecture, so
# only the full tier builds them.
add_custom_target(libunwind-native)
add_dependencies(full-tier libunwind-native)
foreach(host IN LISTS UNWINDCHECK_ARCHS)
  add_custom_target(libunwind-native-${host}
    COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}/hosts/${host}" --target libunwind-coredump libunwind-ptrace
    USES_TERMINAL VERBATIM)
  add_dependencies(libunwind-native-${host} host-${host})
  add_dependencies(libunwind-native libunwind-native-${host})
endforeach()

unwindcheck_test(libunwind_native SOURCES native_test.cpp LINK unwindcheck_backend_client LABEL slow)

# Never built. It gives ci/lint the flags of the files that only the hosts' builds compile.
execute_process(COMMAND "${PROJECT_SOURCE_DIR}/toolchains/fetch-source" libunwind
                OUTPUT_VARIABLE source OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_library(libunwind-native-lint OBJECT EXCLUDE_FROM_ALL native_adapter.cpp ../libunwind-coredump/main.cpp
            ../libunwind-ptrace/image_copies.cpp ../libunwind-ptrace/main.cpp ../libunwind-ptrace/tracee.cpp)
target_link_libraries(libunwind-native-lint PRIVATE unwindcheck_core_file libunwind::${CMAKE_HOST_SYSTEM_PROCESSOR})
target_compile_definitions(libunwind-native-lint PRIVATE UNWINDCHECK_HOST="${CMAKE_HOST_SYSTEM_PROCESSOR}")
target_compile_options(libunwind-native-lint PRIVATE "-idirafter${source}/include")
