// Every register holds a value of its own, and the chain depends on each in turn: as the base of the CFA, as
// the holder of the return address, or as a saved value. Code and stack lie where an address that is cut
// to 32 bits or sign-extended from them is wrong.
//
// Each register points into a stack full of decoy return addresses. So taking one register for another
// gives a wrong frame that tells which was read, and not just a short chain.
//
// The tables avoid what libunwind and libdw are known to get wrong, so that nothing hides a new finding:
// x30 is no base of the CFA, and no register that has a rule holds another.
//
// @runtime freestanding
// @flags.i686 -Wl,-Ttext-segment=0x90000000
// @flags.x86_64 -Wl,-Ttext-segment=0x1290000000
// @flags.aarch64 -Wl,-Ttext-segment=0x1290000000
#include "control.inc"
#include "columns.inc"
#include "by_column.inc"

#define SPACING 16
// Room for all registers to point into.
#define AREA (SPACING * (GENERAL_REGISTER_COUNT + 2))
#define STACK_SIZE (2 * AREA + 512)
#define DECOY_SIZE 4

buffer stack, STACK_SIZE

// libdw 0.188 loses rbx where it has no rule.
.macro described name
  function \name
  cfi same_value, KEPT0
.endm

.macro aim column
  on \column, move, SP
  on \column, add_constant, (SPACING * (\column + 1))
.endm

.macro base_cfa_on column
  cfi def_cfa, \column, (.Lframe - SPACING * (\column + 1))
.endm

function _start
  cfi undefined, RETURN_COLUMN
  load_address SCRATCH0, stack
  load_address SCRATCH1, decoys
  load_constant RESULT, (STACK_SIZE / WORD)
1:
  add_constant SCRATCH1, DECOY_SIZE
  store SCRATCH1, SCRATCH0, 0
  add_constant SCRATCH0, WORD
  add_constant RESULT, -1
  jump_if_zero RESULT, 2f
  jump_to 1b
2:
  .irp column, PRESERVED_COLUMNS
    on \column, move, SCRATCH0
    on \column, add_constant, (SPACING * (\column + 1))
  .endr
  add_constant SCRATCH0, -256
  move SP, SCRATCH0
  call_to main
  exit_process RESULT
end_function _start

// Never runs. A chain that strays here ends.
function decoys
  cfi undefined, RETURN_COLUMN
  .skip DECOY_SIZE * (STACK_SIZE / WORD + 1)
end_function decoys

// Its frame keeps decoys above the CFA of each_in_turn in the sample.
described main
  enter_frame
  add_constant SP, -AREA
  call_to each_in_turn
  return_success
end_function main

described each_in_turn
  push_preserved
  grow_stack AREA
  .set .Lframe, CALL_BYTES + PRESERVED_AREA + AREA
  .irp column, SCRATCH_COLUMNS, PRESERVED_COLUMNS
    aim \column
  .endr

  .irp column, PRESERVED_COLUMNS
    base_cfa_on \column
    call_to saves_\column
    nop
  .endr

  .irp column, SCRATCH_COLUMNS
    .if \column != DWARF_RETURN
      base_cfa_on \column
      nop
      cfi def_cfa, SP, .Lframe
      call_to returns_through_\column
      aim \column
    .endif
  .endr

  grow_stack -AREA
  pop_preserved
  ret
end_function each_in_turn

// The caller's CFA is based on the register, which is first left alone and then only on the stack.
.irp column, PRESERVED_COLUMNS
  described saves_\column
    EXPECT_CHAIN("? each_in_turn main _start")
    grow_stack 16
    on \column, store, SP, 0
    cfi rel_offset, \column, 0
    on \column, add_constant, (SPACING / 2)
    on \column, load, SP, 0
    cfi restore, \column
    grow_stack -16
    ret
  end_function saves_\column
.endr

.irp column, SCRATCH_COLUMNS
  .if \column != DWARF_RETURN
    described returns_through_\column
      on \column, take_return_address
      EXPECT_CHAIN("? each_in_turn main _start")
      on \column, return_through
    end_function returns_through_\column
  .endif
.endr
