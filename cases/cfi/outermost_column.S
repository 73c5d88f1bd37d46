// The outermost frame's CIE names a return column of its own, and leaves it undefined. The chain ends there,
// whatever the usual column holds.
//
// @runtime freestanding
#include "case.inc"

function leaf
  ret
end_function leaf

function _start
  .cfi_return_column SCRATCH0
  .cfi_undefined SCRATCH0
  call_to leaf
  EXPECT_CHAIN("_start")
  load_constant RESULT, 0
  .set .Lhas_table, 0
  exit_process RESULT
  .set .Lhas_table, 1
end_function _start
