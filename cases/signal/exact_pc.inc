#include "control.inc"

// Never runs. It ends in a call, with a deep frame, where the next function starts.
function neighbour
  push_preserved
  call_at_end exit_with
end_function neighbour

function on_first_instruction
  fault
  ret
end_function on_first_instruction

function after_growing
  grow_stack 32
  fault
  grow_stack -32
  ret
end_function after_growing

function after_shrinking
  push_preserved
  grow_stack 32
  grow_stack -32
  fault
  pop_preserved
  ret
end_function after_shrinking

.macro interrupt_between_rows trampoline
  function main
    enter_frame
    handle_faults \trampoline
    call_with_fault on_first_instruction
    call_with_fault after_growing
    call_with_fault after_shrinking
    return_success
  end_function main
.endm
