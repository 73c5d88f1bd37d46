include("${CMAKE_CURRENT_LIST_DIR}/../in-process/unwinders.cmake")
unwindcheck_unwinder_library(libgcc unwinder.c)
target_link_options(libgcc PRIVATE -shared-libgcc)
