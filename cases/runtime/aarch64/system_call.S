#include "case.inc"

function system_call
  mov x8, x0
  mov x0, x1
  mov x1, x2
  mov x2, x3
  mov x3, x4
  svc 0
  ret
end_function system_call
