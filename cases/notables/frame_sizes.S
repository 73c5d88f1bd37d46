// Frame records with no table, at distances from SP on both sides of what unwinders find plausible.
//
// @runtime freestanding
#include "control.inc"

function leaf
  ret
end_function leaf

.macro with_locals name, bytes
  function \name, table=0
    enter_bare_frame
    add_constant SP, -(\bytes)
    call_to leaf
    leave_frame
    ret
  end_function \name
.endm

with_locals no_locals, 0
with_locals small, 16
with_locals at_limit, 0x4000
with_locals past_limit, 0x5000

sp_based_caller by_sp, no_locals

// The caller's record lies right above the callee's, or one step further.
.macro adjacent_caller name, gap
  function \name
    enter_bare_frame
    add_constant SP, -(\gap)
    call_to no_locals
    leave_frame
    ret
  end_function \name
.endm

adjacent_caller touching, 0
adjacent_caller nearly_touching, STACK_STEP

function main
  enter_frame
  .irp name, no_locals, small, at_limit, past_limit, by_sp, touching, nearly_touching
    call_to \name
  .endr
  return_success
end_function main
