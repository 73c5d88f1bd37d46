// A guess that leads to a call at the very end of a function. The caller's table is found only if the guessed
// PC is taken for a return address.
//
// @runtime freestanding
#include "control.inc"

function never_returns, table=0
  enter_bare_frame
  EXPECT_CHAIN("never_returns ends_in_call main _start")
  load_constant RESULT, 0
  exit_process RESULT
end_function never_returns

function ends_in_call
  enter_frame
  add_constant SP, -32
  call_at_end never_returns
end_function ends_in_call

// Never runs, so no unwinder has its first row in a cache.
function next_door
  ret
end_function next_door

fp_based_caller main, ends_in_call
