#include <asm/unistd.h>

#define WORD 4
#define SP %esp
#define FP %ebp
#define RESULT %eax
#define SCRATCH0 %ecx
#define SCRATCH1 %edx
#define RETURN_COLUMN %eip
#define DWARF_SP 4
#define PRESERVED_REGISTERS %ebx, %ebp, %esi, %edi
#define PRESERVED_AREA 28

#include "x86.inc"

.macro load_address to, name
  lea \name, \to
.endm

.macro load_first_argument to
  mov 4(%esp), \to
.endm

// The system call takes its argument in ebx, whose value the caller's frame still needs.
.macro exit_process status
  push %ebx
  cfi adjust_cfa_offset, 4
  cfi rel_offset, %ebx, 0
  mov \status, %ebx
  mov $__NR_exit_group, %eax
  int $0x80
.endm

// Unwinders know a trampoline by these very bytes.
.macro return_from_signal
  mov $__NR_rt_sigreturn, %eax
  int $0x80
.endm

// SP points to three arguments, a siginfo_t and a ucontext_t. After four segment registers that holds
// edi, esi, ebp, esp, ebx, edx, ecx, eax, two words about the trap, and eip.
.macro describe_signal_frame
  .set .Ledi, 12 + 128 + 20 + 4 * WORD
  cfa_is_stored_at (.Ledi + 3 * WORD)
  columns_are_stored_at .Ledi, 7, 6, 5, 4, 3, 2, 1, 0
  columns_are_stored_at (.Ledi + 10 * WORD), 8
.endm
