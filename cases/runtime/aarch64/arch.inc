#include <asm/unistd.h>

#define WORD 8
#define SP sp
#define FP x29
#define RESULT x0
#define SCRATCH0 x9
#define SCRATCH1 x10
#define RETURN_COLUMN x30
#define DWARF_SP 31
#define PRESERVED_REGISTERS x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, x30
#define PRESERVED_AREA 96

.macro move to, from
  mov \to, \from
.endm

.macro load to, base, offset
  ldr \to, [\base, \offset]
.endm

.macro store from, base, offset
  str \from, [\base, \offset]
.endm

.macro load_constant to, value
  mov \to, \value
.endm

.macro add_constant to, value
  add \to, \to, \value
.endm

.macro load_address to, name
  adr \to, \name
.endm

.macro call_to name
  bl \name
.endm

.macro jump_to name
  b \name
.endm

.macro jump_to_register target
  br \target
.endm

.macro jump_if_zero value, label
  cbz \value, \label
.endm

.macro load_first_argument to
  mov \to, x0
.endm

.macro load_return_address to
  mov \to, x30
.endm

.macro load_caller_sp to
  mov \to, sp
.endm

.macro plant_return_address from
  mov x30, \from
.endm

.macro enter_frame
  stp x29, x30, [sp, -16]!
  cfi adjust_cfa_offset, 16
  cfi rel_offset, x29, 0
  cfi rel_offset, x30, 8
  mov x29, sp
  cfi def_cfa_register, x29
.endm

.macro leave_frame
  mov sp, x29
  ldp x29, x30, [sp], 16
  cfi def_cfa, sp, 0
  cfi restore, x29
  cfi restore, x30
.endm

.macro exit_process status
  mov x0, \status
  mov x8, __NR_exit_group
  svc 0
.endm

// Unwinders know a trampoline by these very bytes.
.macro return_from_signal
  mov x8, __NR_rt_sigreturn
  svc 0
.endm

// SP points to a siginfo_t and a ucontext_t, which holds x0-x30, sp and pc after the fault address.
// The interrupted code may need its x30, so the PC takes column 32.
.macro describe_signal_frame
  .set .Lx0, 128 + 176 + 8
  .cfi_return_column 32
  cfa_is_stored_at (.Lx0 + 31 * WORD)
  columns_are_stored_at .Lx0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
  columns_are_stored_at (.Lx0 + 17 * WORD), 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32
.endm
