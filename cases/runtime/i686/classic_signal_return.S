// Without SA_SIGINFO, i686 has an older frame: the signal's number, then a bare sigcontext.
#include "case.inc"

.macro describe_sigcontext at
  .set .Ledi, \at + 4 * WORD
  cfa_is_stored_at (.Ledi + 3 * WORD)
  columns_are_stored_at .Ledi, 7, 6, 5, 4, 3, 2, 1, 0
  columns_are_stored_at (.Ledi + 10 * WORD), 8
.endm

  .text
  .balign 4
  .cfi_startproc simple
  .cfi_signal_frame
  describe_sigcontext WORD
  nop
  .globl classic_signal_return
  .type classic_signal_return, %function
classic_signal_return:
  pop %eax
  describe_sigcontext 0
  mov $__NR_sigreturn, %eax
  int $0x80
  .cfi_endproc
  .size classic_signal_return, . - classic_signal_return

  nop
function bare_classic_signal_return, table=0
  pop %eax
  mov $__NR_sigreturn, %eax
  int $0x80
end_function bare_classic_signal_return
