// Faults in functions whose return address is in a register, so only the signal frame has it.
//
// @runtime freestanding
#include "control.inc"

.macro keeps_return_address name, register
  function \name
    take_return_address \register
    nop
    fault
    return_through \register
  end_function \name
.endm

keeps_return_address in_result, RESULT
keeps_return_address in_scratch, SCRATCH0

// Where there is a link register, this never stores it.
function leaf
  nop
  fault
  ret
end_function leaf

function main
  enter_frame
  .irp trampoline, signal_return, bare_signal_return
    handle_faults \trampoline
    call_with_fault in_result
    call_with_fault in_scratch
    call_with_fault leaf
  .endr
  return_success
end_function main
