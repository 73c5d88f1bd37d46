// A coroutine on a stack of its own, entered with a planted return address and resumed once. Both
// stacks hold the same frame while suspended, so one table describes either side of the switch.
//
// @runtime freestanding
#include "case.inc"

#define STACK_SIZE 1024

buffer coroutine_stack, STACK_SIZE
buffer suspended_sp, WORD

function switch_stack
  push_preserved
  load_address SCRATCH0, suspended_sp
  load SCRATCH1, SCRATCH0, 0
  move RESULT, SP
  store RESULT, SCRATCH0, 0
  move SP, SCRATCH1
  pop_preserved
  ret
end_function switch_stack

function start_coroutine
  push_preserved
  load_address SCRATCH0, suspended_sp
  move RESULT, SP
  store RESULT, SCRATCH0, 0
  load_constant FP, 0
  load_address SCRATCH0, (coroutine_stack + STACK_SIZE)
  load_address SCRATCH1, .Lcoroutine_returned
  move SP, SCRATCH0
  .cfi_def_cfa SP, 0
  .irp register, PRESERVED_REGISTERS
    .cfi_restore \register
  .endr
  .cfi_register RETURN_COLUMN, SCRATCH1
  plant_return_address SCRATCH1
  jump_to coroutine
end_function start_coroutine

function coroutine_base
  .cfi_undefined RETURN_COLUMN
  nop
.Lcoroutine_returned:
  load_constant RESULT, 1
  exit_process RESULT
end_function coroutine_base

function coroutine
  push_preserved
  fill_preserved 0x200
  call_to switch_stack
  EXPECT_CHAIN("coroutine coroutine_base")
  call_to switch_stack
  pop_preserved
  ret
end_function coroutine

function main
  push_preserved
  fill_preserved 0x100
  call_to start_coroutine
  call_to switch_stack
  EXPECT_CHAIN("main _start")
  pop_preserved
  load_constant RESULT, 0
  ret
end_function main
