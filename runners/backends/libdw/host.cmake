if(UNWINDCHECK_HOST STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
  return()
endif()

# Debian's build for the host. Static, because the dynamic linker would be most of each start under QEMU.
unwindcheck_host_packages(libdw_root libdw-dev libelf-dev zlib1g-dev liblzma-dev libbz2-dev libzstd-dev)
file(GLOB libdw_folder "${libdw_root}/usr/lib/*-linux-*")
unwindcheck_library(libdw_adapter SOURCES adapter.cpp LINK unwindcheck_backend_sdk)
target_include_directories(unwindcheck_libdw_adapter SYSTEM PRIVATE "${libdw_root}/usr/include")
unwindcheck_host_program(backend-libdw-any SOURCES main.cpp LINK unwindcheck_libdw_adapter -ldw -lelf -lz -llzma -lbz2 -lzstd)
target_link_options(backend-libdw-any PRIVATE -static "-L${libdw_folder}")
