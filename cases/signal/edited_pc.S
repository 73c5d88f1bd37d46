// A handler that edits the saved PC: once to skip the faulting instruction, and once to resume in another
// function, as if by a tail call.
//
// @runtime freestanding
#include "control.inc"

.macro resumes_at name, label
  function \name
    load_address SCRATCH0, \label
    store SCRATCH0, SP, SAVED_PC_OFFSET
    ret
  end_function \name
.endm

resumes_at skipping_handler, .Lbehind_fault
resumes_at diverting_handler, replacement

function skipped
  push_preserved
  fill_preserved 0x200
  fault
.Lbehind_fault:
  EXPECT_CHAIN("skipped main _start")
  pop_preserved
  ret
end_function skipped

function diverted
  nop
  fault
  push_preserved
  call_at_end exit_with
end_function diverted

// The row of the byte before it is that of a deep frame, and no earlier sample has had this PC.
function replacement
  EXPECT_CHAIN("replacement main _start")
  ret
end_function replacement

function main
  enter_frame
  handle_faults handler=skipping_handler
  call_with_fault skipped
  handle_faults handler=diverting_handler
  call_with_fault diverted
  return_success
end_function main
