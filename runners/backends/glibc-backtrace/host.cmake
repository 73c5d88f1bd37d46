include("${CMAKE_CURRENT_LIST_DIR}/../in-process/unwinders.cmake")
unwindcheck_unwinder_library(glibc-backtrace unwinder.c)
target_link_options(glibc-backtrace PRIVATE -shared-libgcc)
