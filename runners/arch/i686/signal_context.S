// A trampoline with the code and the rules of the vDSO's __kernel_rt_sigreturn.
#include <asm/unistd.h>

// From SP: the handler's three arguments, the siginfo, the start of the ucontext, and four segment registers.
#define SAVED_EDI (12 + 128 + 20 + 16)
// DW_OP_breg4, with an offset of two bytes.
#define AT_SP(offset) 0x74, ((offset) & 0x7f) | 0x80, (offset) >> 7

.macro saved_in_slot column, slot
  .cfi_escape 0x10, \column, 3, AT_SP(SAVED_EDI + 4 * \slot)  // DW_CFA_expression
.endm

  .text
  .cfi_startproc simple
  .cfi_signal_frame
  .cfi_escape 0x0f, 4, AT_SP(SAVED_EDI + 4 * 3), 0x06  // DW_CFA_def_cfa_expression, ending in DW_OP_deref
  saved_in_slot 7, 0
  saved_in_slot 6, 1
  saved_in_slot 5, 2
  saved_in_slot 3, 4
  saved_in_slot 2, 5
  saved_in_slot 1, 6
  saved_in_slot 0, 7
  saved_in_slot 8, 10
  // Unwinders look a return address up less one.
  nop
  .globl describedTrampoline
  .type describedTrampoline, @function
describedTrampoline:
  mov $__NR_rt_sigreturn, %eax
  int $0x80
  nop
  .cfi_endproc
  .size describedTrampoline, . - describedTrampoline

  .section .note.GNU-stack, "", @progbits
