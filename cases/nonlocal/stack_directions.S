// Calls on a stack below the caller's and on one above it, with right tables and no mark of a signal frame.
// The old SP is found by the frame pointer, by a CFA loaded from the new stack, or by a rule for SP itself.
//
// @runtime freestanding
#include "control.inc"

#define STACK_SIZE 1024
// Keeps the stacks apart.
#define STRIDE 0x10000
#define LOW_STACK (stacks + STACK_SIZE)
#define MIDDLE_STACK (LOW_STACK + STRIDE)
#define HIGH_STACK (MIDDLE_STACK + STRIDE)

buffer stacks, (2 * STRIDE + 2 * STACK_SIZE)

function leaf
  EXPECT_CHAIN("leaf guest ? tour on_middle_stack main _start")
  ret
end_function leaf

sp_based_caller guest, leaf

.macro by_frame_pointer name, stack, callee=guest, table=1
  function \name, \table
    enter_frame
    load_address SCRATCH0, \stack
    move SP, SCRATCH0
    call_to \callee
    leave_frame
    ret
  end_function \name
.endm

.macro by_stored_cfa name, stack
  function \name
    push_preserved
    load_address SCRATCH0, (\stack - 16)
    move SCRATCH1, SP
    add_constant SCRATCH1, (PRESERVED_AREA + RETURN_SLOT)
    store SCRATCH1, SCRATCH0, 0
    move FP, SP
    move SP, SCRATCH0
    cfa_is_stored_at 0
    call_to guest
    move SP, FP
    .cfi_def_cfa SP, PRESERVED_AREA + RETURN_SLOT
    pop_preserved
    ret
  end_function \name
.endm

// The CFA is on the new stack, with the caller's SP, PC and frame pointer below it.
.macro by_rule_for_sp name, stack
  function \name
    load_address SCRATCH0, (\stack - 32)
    load_caller_sp SCRATCH1
    store SCRATCH1, SCRATCH0, 0
    load_return_address SCRATCH1
    store SCRATCH1, SCRATCH0, WORD
    store FP, SCRATCH0, (2 * WORD)
    enter_frame
    move SP, SCRATCH0
    .cfi_remember_state
    .cfi_def_cfa SP, 32
    .cfi_rel_offset SP, 0
    .cfi_rel_offset RETURN_COLUMN, WORD
    .cfi_rel_offset FP, 2 * WORD
    call_to guest
    .cfi_restore_state
    leave_frame
    ret
  end_function \name
.endm

by_frame_pointer down_by_frame_pointer, LOW_STACK
by_frame_pointer up_by_frame_pointer, HIGH_STACK
by_frame_pointer down_with_no_table, LOW_STACK, table=0
by_frame_pointer up_with_no_table, HIGH_STACK, table=0
by_stored_cfa down_by_stored_cfa, LOW_STACK
by_stored_cfa up_by_stored_cfa, HIGH_STACK
by_rule_for_sp down_by_rule_for_sp, LOW_STACK
by_rule_for_sp up_by_rule_for_sp, HIGH_STACK

function tour
  enter_frame
  .irp way, by_frame_pointer, with_no_table, by_stored_cfa, by_rule_for_sp
    call_to down_\way
    call_to up_\way
  .endr
  return_success
end_function tour

by_frame_pointer on_middle_stack, MIDDLE_STACK, tour
fp_based_caller main, on_middle_stack
