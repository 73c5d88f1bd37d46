// Trampolines with no table, on an eight-byte boundary and off it.
//
// @runtime freestanding
#include "control.inc"

  .text
  .balign 8
function aligned_return, table=0
  return_from_signal
end_function aligned_return

  .balign 8
  nop
function unaligned_return, table=0
  return_from_signal
end_function unaligned_return

function interrupted
  nop
  fault
  ret
end_function interrupted

function main
  enter_frame
  .irp trampoline, aligned_return, unaligned_return
    handle_faults \trampoline
    call_with_fault interrupted
  .endr
  return_success
end_function main
