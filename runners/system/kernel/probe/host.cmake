unwindcheck_host_packages(bpf_root libbpf-dev libelf-dev zlib1g-dev)
set(bpf_libraries libbpf.a libelf.a libz.a)
list(TRANSFORM bpf_libraries PREPEND "${bpf_root}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/")
unwindcheck_guest_program(kernel-probe SOURCES main.cpp programs.cpp attachment.cpp
                         LINK unwindcheck_base ${bpf_libraries})
target_include_directories(kernel-probe SYSTEM PRIVATE "${bpf_root}/usr/include")
