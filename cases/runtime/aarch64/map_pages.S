#include "case.inc"

// mmap, with its six arguments.
function map_pages
  mov x8, __NR_mmap
  svc 0
  ret
end_function map_pages
