// The macros that x86_64 and i686 share.

.macro move to, from
  mov \from, \to
.endm

.macro load to, base, offset
  mov \offset(\base), \to
.endm

.macro store from, base, offset
  mov \from, \offset(\base)
.endm

.macro load_constant to, value
  mov $(\value), \to
.endm

.macro add_constant to, value
  add $(\value), \to
.endm

.macro call_to name
  call \name
.endm

.macro jump_to name
  jmp \name
.endm

.macro jump_to_register target
  jmp *\target
.endm

.macro jump_if_zero value, label
  test \value, \value
  jz \label
.endm

.macro load_return_address to
  mov (SP), \to
.endm

.macro load_caller_sp to
  lea WORD(SP), \to
.endm

.macro plant_return_address from
  push \from
  cfi adjust_cfa_offset, WORD
.endm

.macro enter_frame
  push FP
  cfi adjust_cfa_offset, WORD
  cfi rel_offset, FP, 0
  mov SP, FP
  cfi def_cfa_register, FP
  .if 2 * WORD < 16
    sub $(16 - 2 * WORD), SP
  .endif
.endm

.macro leave_frame
  leave
  cfi def_cfa, SP, WORD
  cfi restore, FP
.endm
