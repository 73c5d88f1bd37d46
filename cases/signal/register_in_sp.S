// A caller's register equals the callee's SP, and the table says that it is kept there. So SP must be read
// like any other register, from the sample and from a signal frame.
//
// @runtime freestanding
#include "control.inc"

function callee
  load_constant FP, 0x400
  .cfi_register FP, SP
  nop
  fault
  move FP, SP
  .cfi_restore FP
  ret
end_function callee

function caller
  push_preserved
  move FP, SP
  add_constant FP, -RETURN_SLOT
  call_to callee
  pop_preserved
  ret
end_function caller

function main
  enter_frame
  handle_faults
  call_with_fault caller
  handle_faults bare_signal_return
  call_with_fault caller
  return_success
end_function main
