// The operators that move entries of the stack, and branches: taken and not, forwards and backwards.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

// Folds the top `count` entries into one hexadecimal digit each, the top one first.
.macro digits count
  .rept \count - 1
    DW_OP_lit 4
    DW_OP_shl
    DW_OP_plus
  .endr
.endm

#define FOUR DW_OP_lit 1; DW_OP_lit 2; DW_OP_lit 3; DW_OP_lit 4
#define FEATURE(name, result, ...) framed name; GIVES(result, __VA_ARGS__); end_framed name

FEATURE(op_nop, 0x4321, DW_OP_nop; FOUR; DW_OP_nop; digits 4)
FEATURE(op_dup, 0x44321, FOUR; DW_OP_dup; digits 5)
FEATURE(op_drop, 0x321, FOUR; DW_OP_drop; digits 3)
FEATURE(op_over, 0x34321, FOUR; DW_OP_over; digits 5)
FEATURE(op_swap, 0x3421, FOUR; DW_OP_swap; digits 4)
FEATURE(op_rot, 0x3241, FOUR; DW_OP_rot; digits 4)
.irp index, 0, 1, 2, 3
  FEATURE(op_pick_\index, 0x4321 + ((4 - \index) << 16), FOUR; DW_OP_pick \index; digits 5)
.endr

// Each operator has no more entries than it needs, and the result is the top of several.
framed shallow_stack
  GIVES(6, DW_OP_lit 3; DW_OP_dup; DW_OP_plus)
  GIVES(6, DW_OP_lit 3; DW_OP_drop; DW_OP_lit 6)
  GIVES(0x12, DW_OP_lit 1; DW_OP_lit 2; DW_OP_swap; digits 2)
  GIVES(0x121, DW_OP_lit 1; DW_OP_lit 2; DW_OP_over; digits 3)
  GIVES(0x213, DW_OP_lit 1; DW_OP_lit 2; DW_OP_lit 3; DW_OP_rot; digits 3)
  GIVES(4, FOUR)
end_framed shallow_stack

// At its deepest the stack holds `depth` entries. libgcc and libunwind have room for 64, and libdw for 256.
.macro deep_stack depth
  framed stack_of_\depth
    GIVES(7 + (\depth - 2) + 7, DW_OP_lit 7; .rept \depth - 2; DW_OP_lit 1; .endr; DW_OP_pick (\depth - 2); \
          .rept \depth - 1; DW_OP_plus; .endr)
  end_framed stack_of_\depth
.endm
.irp depth, 33, 63, 64, 130, 256
  deep_stack \depth
.endr

// Distances count from the end of the branch. DW_OP_plus_uconst takes two bytes here, and a branch three.
#define ADD(value) DW_OP_plus_uconst value

framed op_skip
  GIVES(3, DW_OP_lit 0; DW_OP_skip 0; ADD(1); ADD(2))
  GIVES(2, DW_OP_lit 0; DW_OP_skip 2; ADD(1); ADD(2))
  GIVES(2, DW_OP_lit 0; DW_OP_skip 0x180; .rept 0xc0; ADD(1); .endr; ADD(2))
end_framed op_skip

FEATURE(op_skip_backwards, 6, DW_OP_lit 0; DW_OP_skip 7; ADD(1); ADD(2); DW_OP_skip 5; ADD(4); DW_OP_skip -10)

framed op_bra
  GIVES(3, DW_OP_lit 0; DW_OP_lit 0; DW_OP_bra 2; ADD(1); ADD(2))
  .irp condition, 1, 2, -1, 0x100, WIDE(0x100000000, 0x10000)
    GIVES(2, DW_OP_lit 0; DW_OP_consts \condition; DW_OP_bra 2; ADD(1); ADD(2))
  .endr
  GIVES(2, DW_OP_lit 0; DW_OP_lit 1; DW_OP_bra 0x180; .rept 0xc0; ADD(1); .endr; ADD(2))
end_framed op_bra

// Adds 3 to a sum in each turn. The counter is on top, and the body takes `padding` + 10 bytes.
#define LOOP(turns, padding)                                                                           \
  DW_OP_lit 0; DW_OP_const2u turns; DW_OP_swap; ADD(3); DW_OP_swap; .rept padding; DW_OP_nop; .endr;    \
  DW_OP_lit 1; DW_OP_minus; DW_OP_dup; DW_OP_bra (-10 - padding); DW_OP_drop

FEATURE(op_bra_backwards, 15, LOOP(5, 0))
FEATURE(op_bra_far_backwards, 6, LOOP(2, 300))
FEATURE(long_loop, 1200, LOOP(400, 0))

framed branch_to_the_end
  row_with_new_cfa
  DW_CFA_def_cfa_expression
  BLOCK(DW_OP_breg DWARF_SP, FRAME; DW_OP_skip 2; ADD(16))
  nop
  row
  DW_CFA_def_cfa DWARF_SP, FRAME
end_framed branch_to_the_end

end_features
