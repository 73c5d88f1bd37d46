#include "case.inc"

// mmap, with its six arguments. The old system call takes a pointer to them.
function map_pages
  push %ebx
  .cfi_adjust_cfa_offset 4
  .cfi_rel_offset %ebx, 0
  lea 8(%esp), %ebx
  mov $__NR_mmap, %eax
  int $0x80
  pop %ebx
  .cfi_adjust_cfa_offset -4
  .cfi_restore %ebx
  ret
end_function map_pages
