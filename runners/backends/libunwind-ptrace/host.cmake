include("${CMAKE_CURRENT_LIST_DIR}/../libunwind-native/native.cmake")
unwindcheck_host_program(libunwind-ptrace SOURCES batch.cpp image_copies.cpp main.cpp tracee.cpp
                         LINK unwindcheck_libunwind_native)
set_target_properties(libunwind-ptrace PROPERTIES EXCLUDE_FROM_ALL ON)
