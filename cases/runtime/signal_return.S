#include "case.inc"

// Unwinders look a return address up less one, so each trampoline follows a nop that has its rules.
  .text
  .balign 4
  .cfi_startproc simple
  .cfi_signal_frame
  describe_signal_frame
  nop
  .globl signal_return
  .type signal_return, %function
signal_return:
  return_from_signal
  .cfi_endproc
  .size signal_return, . - signal_return

  nop
function bare_signal_return, table=0
  return_from_signal
end_function bare_signal_return
