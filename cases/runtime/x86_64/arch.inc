#include <asm/unistd.h>

#define WORD 8
#define SP %rsp
#define FP %rbp
#define RESULT %rax
#define SCRATCH0 %rcx
#define SCRATCH1 %rdx
#define RETURN_COLUMN %rip
#define DWARF_SP 7
#define PRESERVED_REGISTERS %rbx, %rbp, %r12, %r13, %r14, %r15
#define PRESERVED_AREA 56

#include "x86.inc"

.macro load_address to, name
  lea \name(%rip), \to
.endm

.macro load_first_argument to
  mov %rdi, \to
.endm

.macro exit_process status
  mov \status, %rdi
  mov $__NR_exit_group, %eax
  syscall
.endm

// Unwinders know a trampoline by these very bytes.
.macro return_from_signal
  mov $__NR_rt_sigreturn, %rax
  syscall
.endm

// SP points to a ucontext_t, whose registers are r8-r15, rdi, rsi, rbp, rbx, rdx, rax, rcx, rsp, rip.
.macro describe_signal_frame
  cfa_is_stored_at (40 + 15 * WORD)
  columns_are_stored_at 40, 8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16
.endm
