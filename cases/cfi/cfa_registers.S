// The CFA is based on each register in turn, by every instruction and operator that names one. A preserved
// register serves in outer frames too.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

framed clobber_all, (FRAME + 32)
  .set .Lslot, -WORD
  .irp column, PRESERVED_COLUMNS
    .set .Lslot, .Lslot - WORD
    save \column, .Lslot
    clobber \column
  .endr
  .set .Lslot, -WORD
  .irp column, PRESERVED_COLUMNS
    .set .Lslot, .Lslot - WORD
    reload \column, .Lslot
  .endr
end_framed clobber_all

#define ROW_OF(...) row_with_new_cfa; __VA_ARGS__; nop

// No two registers point at the same place, whatever earlier functions have left in them.
.macro base_on column
  .set .Loffset, FRAME + 16 * (\column + 1)
  point_below_sp \column, (.Loffset - FRAME)
  ROW_OF(DW_CFA_def_cfa_expression; BLOCK(DW_OP_breg \column, .Loffset))
  ROW_OF(DW_CFA_def_cfa_expression; BLOCK(DW_OP_bregx \column, .Loffset))
  ROW_OF(DW_CFA_def_cfa_sf \column, (.Loffset / -WORD))
  ROW_OF(DW_CFA_def_cfa DWARF_SP, .Loffset; DW_CFA_def_cfa_register \column)
  ROW_OF(DW_CFA_def_cfa \column, .Loffset)
.endm

.irp column, SCRATCH_COLUMNS
  framed cfa_in_\column
    base_on \column
    ROW_OF(DW_CFA_def_cfa DWARF_SP, FRAME)
  end_framed cfa_in_\column
.endr

.irp column, PRESERVED_COLUMNS
  framed cfa_in_\column
    save \column, (-2 * WORD)
    base_on \column
    try_row
    call_to clobber_all
    nop
    ROW_OF(DW_CFA_def_cfa_expression; BLOCK(DW_OP_breg \column, .Loffset))
    call_to clobber_all
    nop
    ROW_OF(DW_CFA_def_cfa DWARF_SP, FRAME)
    reload \column, (-2 * WORD)
  end_framed cfa_in_\column
.endr

framed offsets_of_breg
  on DWARF_SCRATCH1, load_word, 0x1000000
  .irp offset, 0, 1, -1, 0x3f, 0x40, -0x40, -0x41, 0x2000, -0x2001, 0x123456, -0x123456
    GIVES(0x1000000 + \offset, DW_OP_breg DWARF_SCRATCH1, \offset)
    GIVES(0x1000000 + \offset, DW_OP_bregx DWARF_SCRATCH1, \offset)
  .endr
end_framed offsets_of_breg

// A PLT's table reads the PC in this way.
framed pc_in_an_expression
  GIVES(7731f + 3, DW_OP_bregx DWARF_PC, 3)
#if DWARF_PC < 32
  GIVES(7731f - 3, DW_OP_breg DWARF_PC, -3)
#endif
end_framed pc_in_an_expression

end_features
