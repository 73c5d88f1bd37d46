#include "case.inc"

// mmap, with its six arguments.
function map_pages
  mov %rcx, %r10
  mov $__NR_mmap, %eax
  syscall
  ret
end_function map_pages
