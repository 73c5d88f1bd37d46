// A hand-written setjmp and longjmp that drop two frames. The table of long_jump describes the old
// chain until SP moves, and the new one from then on.
//
// @runtime freestanding
#include "case.inc"

// PC, SP, then the preserved registers.
buffer context, (2 * WORD + PRESERVED_AREA)

.macro transfer_preserved operation
  .set .Loffset, 2 * WORD
  .irp register, PRESERVED_REGISTERS
    \operation \register, SCRATCH0, .Loffset
    .set .Loffset, .Loffset + WORD
  .endr
.endm

function set_jump
  load_address SCRATCH0, context
  transfer_preserved store
  load_return_address SCRATCH1
  store SCRATCH1, SCRATCH0, 0
  load_caller_sp SCRATCH1
  store SCRATCH1, SCRATCH0, WORD
  load_constant RESULT, 0
  ret
end_function set_jump

function long_jump
  push_preserved
  EXPECT_CHAIN("long_jump middle main _start")
  load_address SCRATCH0, context
  transfer_preserved load
  load_constant RESULT, 1
  load SCRATCH1, SCRATCH0, 0
  load SCRATCH0, SCRATCH0, WORD
  move SP, SCRATCH0
  .cfi_def_cfa SP, 0
  .irp register, PRESERVED_REGISTERS
    .cfi_restore \register
  .endr
  .cfi_register RETURN_COLUMN, SCRATCH1
  jump_to_register SCRATCH1
end_function long_jump

function middle
  push_preserved
  fill_preserved 0x200
  call_to long_jump
end_function middle

function after_jump
  EXPECT_CHAIN("after_jump main _start")
  load_constant RESULT, 0
  ret
end_function after_jump

function main
  push_preserved
  fill_preserved 0x100
  call_to set_jump
  jump_if_zero RESULT, 1f
  call_to after_jump
  .cfi_remember_state
  pop_preserved
  ret
1:
  .cfi_restore_state
  call_to middle
end_function main
