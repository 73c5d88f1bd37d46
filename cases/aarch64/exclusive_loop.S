// A load-exclusive and store-exclusive loop. A tracer that stops between the two never gets past it.
//
// @runtime freestanding
// @archs aarch64
#include "case.inc"

buffer counter, WORD

function increment
  EXPECT_CHAIN("increment main _start")
  adr x1, counter
1:
  ldaxr x0, [x1]
  add x0, x0, 1
  stxr w2, x0, [x1]
  cbnz w2, 1b
  ret
end_function increment

function main
  enter_frame
  bl increment
  bl increment
  sub x0, x0, 2
  leave_frame
  ret
end_function main
