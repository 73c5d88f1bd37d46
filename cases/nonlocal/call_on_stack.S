// An ordinary call made on another stack. One chain spans both, joined by the frame pointer.
//
// @runtime freestanding
#include "case.inc"

#define STACK_SIZE 1024

buffer other_stack, STACK_SIZE

function leaf
  EXPECT_CHAIN("leaf guest call_on_stack main _start")
  load_constant RESULT, 0
  ret
end_function leaf

function guest
  enter_frame
  call_to leaf
  leave_frame
  ret
end_function guest

function call_on_stack
  enter_frame
  load_address SCRATCH0, (other_stack + STACK_SIZE)
  move SP, SCRATCH0
  call_to guest
  leave_frame
  ret
end_function call_on_stack

function main
  enter_frame
  call_to call_on_stack
  leave_frame
  ret
end_function main
