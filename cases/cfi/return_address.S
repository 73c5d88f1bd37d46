// The return address is in a register, in another slot, or computed, and the CIE names another column for it.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

// Runs the statements while the return address is in `holder`, and its slot holds something else.
#define HELD_IN(holder, ...)                                                                       \
  take holder, -WORD; row; DW_CFA_remember_state; __VA_ARGS__; put KEPT0, -WORD; nop; put holder, -WORD; \
  row; DW_CFA_restore_state; clobber holder

framed in_each_scratch_register
  .irp holder, SCRATCH_COLUMNS
    HELD_IN(\holder, DW_CFA_register DWARF_RETURN, \holder)
  .endr
end_framed in_each_scratch_register

framed in_a_preserved_register
  save KEPT1, (-2 * WORD)
  HELD_IN(KEPT1, DW_CFA_register DWARF_RETURN, KEPT1; try_row)
  reload KEPT1, (-2 * WORD)
end_framed in_a_preserved_register

framed by_val_expression
  HELD_IN(DWARF_SCRATCH0, DW_CFA_val_expression DWARF_RETURN; BLOCK(DW_OP_breg DWARF_SCRATCH0, 0))
end_framed by_val_expression

#define MOVED(name, ...)                                                                              \
  framed name; take DWARF_SCRATCH0, -WORD; put DWARF_SCRATCH0, (-4 * WORD); row; __VA_ARGS__;          \
  put KEPT0, -WORD; try_row; take DWARF_SCRATCH0, (-4 * WORD); put DWARF_SCRATCH0, -WORD; row;         \
  saved_at .Lreturn, -WORD; put KEPT0, (-4 * WORD); end_framed name

MOVED(in_another_slot, saved_at DWARF_RETURN, (-4 * WORD))
MOVED(by_expression, DW_CFA_expression DWARF_RETURN; BLOCK(DW_OP_const1s (-4 * WORD); DW_OP_plus))

cie return=DWARF_SCRATCH1
MOVED(other_column_in_a_slot, saved_at DWARF_SCRATCH1, (-4 * WORD))

framed other_column_in_its_register
  HELD_IN(DWARF_SCRATCH1, DW_CFA_same_value DWARF_SCRATCH1)
end_framed other_column_in_its_register

cie return=DWARF_SCRATCH0, version=3
MOVED(other_column_in_version_3, saved_at DWARF_SCRATCH0, (-4 * WORD))

end_features
