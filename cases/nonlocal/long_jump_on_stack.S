// A longjmp whose buffer is a local of the function that it returns to. As in glibc, its table turns to the
// new chain at once: the CFA is the buffer, the preserved registers are in it, and SP and PC are in registers.
//
// @runtime freestanding
#include "control.inc"

// PC, SP, then the preserved registers.
#define BUFFER_SIZE 128

// In both functions RESULT points to the buffer.
.macro for_each_slot operation:vararg
  .set .Loffset, 2 * WORD
  .irp register, PRESERVED_REGISTERS
    \operation \register, RESULT, .Loffset
    .set .Loffset, .Loffset + WORD
  .endr
.endm

.macro describe register, base, offset
  .ifnc \register, RETURN_COLUMN
    .cfi_offset \register, \offset
  .endif
.endm

function set_jump
  for_each_slot store
  load_return_address SCRATCH1
  store SCRATCH1, RESULT, 0
  load_caller_sp SCRATCH1
  store SCRATCH1, RESULT, WORD
  load_constant SCRATCH0, 0
  ret
end_function set_jump

function long_jump
  EXPECT_CHAIN("long_jump middle jumper main _start")
  load SCRATCH1, RESULT, 0
  load SCRATCH0, RESULT, WORD
  .cfi_def_cfa RESULT, 0
  .cfi_register SP, SCRATCH0
  .cfi_register RETURN_COLUMN, SCRATCH1
  for_each_slot describe
  for_each_slot load
  move SP, SCRATCH0
  jump_to_register SCRATCH1
end_function long_jump

function middle
  push_preserved
  fill_preserved 0x200
  call_to long_jump
  // Keeps this return address apart from the next function, which a cache could take it for.
  nop
end_function middle

function jumper
  push_preserved
  fill_preserved 0x100
  grow_stack (BUFFER_SIZE + 16)
  move RESULT, SP
  add_constant RESULT, 16
  call_to set_jump
  jump_if_zero SCRATCH0, 1f
  EXPECT_CHAIN("jumper main _start")
  .cfi_remember_state
  grow_stack -(BUFFER_SIZE + 16)
  pop_preserved
  ret
1:
  .cfi_restore_state
  call_to middle
  nop
end_function jumper

function main
  enter_frame
  call_to jumper
  return_success
end_function main
