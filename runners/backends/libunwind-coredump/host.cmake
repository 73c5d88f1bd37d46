include("${CMAKE_CURRENT_LIST_DIR}/../libunwind-native/native.cmake")
unwindcheck_host_program(libunwind-coredump SOURCES main.cpp LINK unwindcheck_libunwind_native)
set_target_properties(libunwind-coredump PROPERTIES EXCLUDE_FROM_ALL ON)
