// Every way to start a row, with deltas that need its width, under several code alignment factors.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

// The next row starts `delta` units after the last, and the instructions on both sides of it run.
.macro far_row form, delta, bytes=16
  jump_to 1f
  .org 7730b + (\delta) * .Lcode_factor - ADD_LENGTH
1:
  grow \bytes, \form
.endm

.macro advances name, form, deltas:vararg
  feature \name
  .set .Lframe, CALL_BYTES
  .irp delta, \deltas
    far_row \form, \delta
    far_row \form, \delta, -16
  .endr
  end_feature \name
.endm

advances advance_loc, DW_CFA_advance_loc, 12, 32, 60
advances advance_loc1, DW_CFA_advance_loc1, 12, 0x40, 0x80, 0xfc
advances advance_loc2, DW_CFA_advance_loc2, 12, 0x180, 0x8084
advances advance_loc4, DW_CFA_advance_loc4, 12, 0x18084
advances set_loc, DW_CFA_set_loc, 12, 0x184

// 100 would be negative as an SLEB128, and 132 takes two bytes.
.irp factor, 12, 100, 132
  cie code_factor=\factor
  advances advance_loc_by_\factor, DW_CFA_advance_loc, 1, 2, 63
  advances advance_loc1_by_\factor, DW_CFA_advance_loc1, 1, 0xff
  advances advance_loc2_by_\factor, DW_CFA_advance_loc2, 1, 0x101
  advances advance_loc4_by_\factor, DW_CFA_advance_loc4, 1, 3
  advances set_loc_by_\factor, DW_CFA_set_loc, 1, 3
.endr

cie encoding=udata4
advances set_loc_absolute, DW_CFA_set_loc, 12, 0x184

cie
framed set_loc_then_advance
  grow 16, DW_CFA_set_loc
  grow 16, DW_CFA_advance_loc
  grow 16, DW_CFA_set_loc
  try_row
end_framed set_loc_then_advance

framed empty_rows
  DW_CFA_def_cfa_offset 0x400
  DW_CFA_advance_loc 0
  DW_CFA_advance_loc1 0
  DW_CFA_advance_loc2 0
  DW_CFA_advance_loc4 0
  DW_CFA_def_cfa_offset FRAME
  try_row
end_framed empty_rows

// A caller's row is that of the last byte of its call. Here the row before that byte has a CFA that only
// frame 0 can give.
described clobber_scratch
  clobber DWARF_SCRATCH0
end_feature clobber_scratch

framed row_inside_a_call
  point_below_sp DWARF_SCRATCH0, 0
  row
  DW_CFA_def_cfa_register DWARF_SCRATCH0
  call_to clobber_scratch
  row early=1
  DW_CFA_def_cfa_register DWARF_SP
  DW_CFA_advance_loc 1
  nop
end_framed row_inside_a_call

end_features
