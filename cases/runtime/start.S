#include "case.inc"

function _start
  .cfi_undefined RETURN_COLUMN
  load_constant FP, 0
  call_to main
  exit_process RESULT
end_function _start
