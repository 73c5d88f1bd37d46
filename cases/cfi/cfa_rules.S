// Every way to define the CFA, with offsets at the edges of each LEB128 length and of both signs.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

// For one instruction the CFA is `offset` above a scratch register.
#define CFA_ABOVE(offset, ...)                                                      \
  point_below_sp DWARF_SCRATCH0, ((offset) - FRAME); row_with_new_cfa; __VA_ARGS__; \
  nop; row; DW_CFA_def_cfa DWARF_SP, FRAME

#define UNSIGNED_EDGES 0, 1, 0x3f, 0x40, 0x7f, 0x80, 0x3fff, 0x4000, 0x12345, 0x1234567, 0x12345678
#define SIGNED_EDGES 0, 1, -1, 0x3f, 0x40, -0x40, -0x41, 0x1fff, 0x2000, -0x2000, -0x2001, 0x123456, -0x123456

framed def_cfa
  .irp offset, UNSIGNED_EDGES
    CFA_ABOVE(\offset, DW_CFA_def_cfa DWARF_SCRATCH0, \offset)
  .endr
end_framed def_cfa

// Each of the two instructions must keep what the other has set.
framed def_cfa_offset
  .irp offset, UNSIGNED_EDGES
    CFA_ABOVE(\offset, DW_CFA_def_cfa_register DWARF_SCRATCH0; DW_CFA_def_cfa_offset \offset)
    CFA_ABOVE(\offset, DW_CFA_def_cfa_offset \offset; DW_CFA_def_cfa_register DWARF_SCRATCH0)
  .endr
end_framed def_cfa_offset

#if WORD == 8
framed offset_beyond_32_bits
  .irp offset, 0x80000000, 0x123456789a
    CFA_ABOVE(\offset, DW_CFA_def_cfa DWARF_SCRATCH0, \offset)
    CFA_ABOVE(\offset, DW_CFA_def_cfa_register DWARF_SCRATCH0; DW_CFA_def_cfa_offset \offset)
    CFA_ABOVE(\offset * -WORD, DW_CFA_def_cfa_sf DWARF_SCRATCH0, \offset)
  .endr
end_framed offset_beyond_32_bits
#endif

.macro factored name, factor
  cie data_factor=\factor
  framed def_cfa_sf_\name
    .irp units, SIGNED_EDGES
      CFA_ABOVE(\units * \factor, DW_CFA_def_cfa_sf DWARF_SCRATCH0, \units)
    .endr
  end_framed def_cfa_sf_\name

  framed def_cfa_offset_sf_\name
    .irp units, SIGNED_EDGES
      CFA_ABOVE(\units * \factor, DW_CFA_def_cfa_register DWARF_SCRATCH0; DW_CFA_def_cfa_offset_sf \units)
    .endr
  end_framed def_cfa_offset_sf_\name
.endm

factored by_word, -WORD
factored by_plus_2, 2

cie
framed def_cfa_expression
  row_with_new_cfa
  DW_CFA_def_cfa_expression
  BLOCK(DW_OP_breg DWARF_SP, FRAME)
  save KEPT1, (-3 * WORD)
  clobber KEPT1
  try_row
  reload KEPT1, (-3 * WORD)
  DW_CFA_def_cfa_sf DWARF_SP, (FRAME / -WORD)
  try_row
end_framed def_cfa_expression

// The lengths of the blocks have bit 6 set, and take two bytes.
framed long_cfa_expression
  .irp count, 35, 100
    GIVES(\count, DW_OP_lit 0; .rept \count; DW_OP_plus_uconst 1; .endr)
  .endr
end_framed long_cfa_expression

// Read as an instruction, either operand would restore a state that was never remembered.
framed args_size
  DW_CFA_GNU_args_size 0x0b
  grow 16
  DW_CFA_GNU_args_size (0x0b << 7)
  grow 16
  try_row
  DW_CFA_GNU_args_size 0
end_framed args_size

framed nops
  DW_CFA_nop
  grow 16
  .rept 3
    DW_CFA_nop
  .endr
  grow 16
  try_row
end_framed nops

// DW_CFA_def_cfa with both operands padded to four bytes.
framed padded_operands
  CFA_ABOVE(5, IN_TABLE(.byte 0x0c, 0x80 + DWARF_SCRATCH0, 0x80, 0x80, 0, 0x85, 0x80, 0x80, 0))
end_framed padded_operands

end_features
