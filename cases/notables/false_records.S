// Functions with no table whose frame pointer leads to something that only looks like their record. An
// unwinder that stops here is right to; one that believes it reports a false caller.
//
// @runtime freestanding
#include "control.inc"

#define LOCALS 64

function innocent
  .cfi_undefined RETURN_COLUMN
  nop
.Lfalse_return:
  ret
end_function innocent

// The record lies `at` bytes from SP. It names a next record `next` bytes above itself, or none.
.macro misleads name, at, next, return_address=.Lfalse_return
  function \name, table=0
    push_preserved
    add_constant SP, -LOCALS
    move SCRATCH0, SP
    add_constant SCRATCH0, \at
    .ifc \next, none
      load_constant SCRATCH1, 0
    .else
      move SCRATCH1, SCRATCH0
      add_constant SCRATCH1, \next
    .endif
    store SCRATCH1, SCRATCH0, 0
    .ifc \return_address, none
      load_constant SCRATCH1, 0
    .else
      load_address SCRATCH1, \return_address
    .endif
    store SCRATCH1, SCRATCH0, WORD
    move FP, SCRATCH0
    nop
    add_constant SP, LOCALS
    pop_preserved
    ret
  end_function \name
.endm

misleads well_below_sp, (-4 * WORD), 32
misleads ending_at_sp, (-2 * WORD), 32
misleads ending_past_sp, (-2 * WORD + 1), 32
misleads just_below_sp, -1, 32
misleads with_no_next, 16, none
misleads with_itself_next, 16, 0
misleads with_next_touching, 16, (2 * WORD)
misleads with_no_return_address, 16, 32, none

// Its record is one byte further from SP than libunwind follows it.
function far_from_record, table=0
  push_preserved
  add_constant SP, -0x4000
  move SCRATCH0, SP
  load_address SCRATCH1, .Lfalse_return
  add_constant SCRATCH0, 0x4000
  add_constant SCRATCH0, -31
  store SCRATCH1, SCRATCH0, WORD
  add_constant SP, -32
  move FP, SCRATCH0
  add_constant SP, 32
  add_constant SP, 0x4000
  pop_preserved
  ret
end_function far_from_record

function unreadable_record, table=0
  push_preserved
  load_constant FP, -4096
  pop_preserved
  ret
end_function unreadable_record

function main
  enter_frame
  .irp name, well_below_sp, ending_at_sp, ending_past_sp, just_below_sp, with_no_next, with_itself_next, \
       with_next_touching, with_no_return_address, far_from_record, unreadable_record
    call_to \name
  .endr
  return_success
end_function main
