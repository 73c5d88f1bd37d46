// No function but _start has a table, so each guess is made from the one before: through a recursion, whose
// frames share a PC, and from a leaf that has no record.
//
// @runtime freestanding
#include "control.inc"

function leaf, table=0
  EXPECT_CHAIN("leaf recurse recurse recurse middle main _start")
  ret
end_function leaf

function recurse, table=0
  enter_frame
  add_constant RESULT, -1
  jump_if_zero RESULT, 1f
  call_to recurse
  jump_to 2f
1:
  call_to leaf
2:
  leave_frame
  ret
end_function recurse

fp_based_caller middle, recurse, table=0

function main, table=0
  enter_frame
  load_constant RESULT, 3
  call_to middle
  return_success
end_function main
