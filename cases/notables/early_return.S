// No table, and an early epilogue with an unrelated instruction in it. An unwinder that reads instructions
// must not carry that epilogue's state into the code behind it.
//
// @runtime freestanding
#include "control.inc"

function leaf
  ret
end_function leaf

function returns_early, table=0
  enter_frame
  push_preserved
  jump_if_zero RESULT, 1f
  pop_preserved
  leave_frame
  load_constant RESULT, 0
  ret
1:
  call_to leaf
  pop_preserved
  leave_frame
  ret
end_function returns_early

function main
  enter_frame
  load_constant RESULT, 1
  call_to returns_early
  call_to returns_early
  return_success
end_function main
