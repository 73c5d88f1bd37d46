include("${CMAKE_CURRENT_LIST_DIR}/../in-process/unwinders.cmake")
unwindcheck_unwinder_library(llvm-libunwind unwinder.c)

# These packages conflict with libunwind-dev and with other versions of themselves, so they are only unpacked.
set(llvm_version 19)
unwindcheck_host_packages(llvm_root libunwind-${llvm_version} libunwind-${llvm_version}-dev)
set(llvm "${llvm_root}/usr/lib/llvm-${llvm_version}")
target_include_directories(llvm-libunwind SYSTEM PRIVATE "${llvm}/include")
target_compile_definitions(llvm-libunwind PRIVATE LLVM_VERSION="${llvm_version}")
target_link_libraries(llvm-libunwind PRIVATE "${llvm}/lib/libunwind.a")
target_link_options(llvm-libunwind PRIVATE LINKER:--exclude-libs=ALL LINKER:--no-undefined)
