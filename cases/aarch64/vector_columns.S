// A caller keeps its CFA or its return address in d8 to d15, which calls preserve. No
// sample holds those, so only a frame that has spilt them gives an unwinder their values.
//
// @runtime freestanding
// @archs aarch64
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

#define D(number) (64 + number)
#define PRESERVED_VECTORS 8, 9, 10, 11, 12, 13, 14, 15

begin_features

described spills
  open_frame
  .irp number, PRESERVED_VECTORS
    str d\number, [sp, 8 * (\number - 8)]
  .endr
  row
  .irp number, PRESERVED_VECTORS
    DW_CFA_offset_extended D(\number), (FRAME / WORD + 8 - \number)
  .endr
  nop
end_framed spills

// It has no rule for them, so the ABI's default must carry them through.
described passes_on
  open_frame
  call_to spills
end_framed passes_on

framed return_address
  fmov d10, x30
  row
  DW_CFA_register DWARF_RETURN, D(10)
  call_to passes_on
  row
  saved_at DWARF_RETURN, -WORD
end_framed return_address

#define CFA_IN(vector, name, ...)                                                             \
  framed name; mov x9, sp; fmov vector, x9; row_with_new_cfa; __VA_ARGS__; call_to passes_on; \
  row; DW_CFA_def_cfa DWARF_SP, FRAME; end_framed name

.irp number, PRESERVED_VECTORS
  CFA_IN(d\number, def_cfa_\number, DW_CFA_def_cfa D(\number), FRAME)
.endr
CFA_IN(d9, def_cfa_sf, DW_CFA_def_cfa_sf D(9), (FRAME / -WORD))
CFA_IN(d9, def_cfa_register, DW_CFA_def_cfa_register D(9); DW_CFA_def_cfa_offset FRAME)
CFA_IN(d9, bregx, DW_CFA_def_cfa_expression; BLOCK(DW_OP_bregx D(9), FRAME))

// The return column is a ULEB128 of one byte, with the bit that would be its sign.
cie
open_entry
.set .Lcie, 7721b
.set .Lreturn, D(0)
IN_TABLE(.4byte 0; .byte 3; .asciz "zR"; .byte 1; .sleb128 -WORD; .byte D(0), 1, pcrel + sdata4)
DW_CFA_def_cfa DWARF_SP, 0
DW_CFA_register D(0), DWARF_RETURN
feature return_column
  nop
end_feature return_column

// This one is in the upper half of a 64-bit set of columns.
cie return=DWARF_PC
feature return_column_of_the_pc
  nop
end_feature return_column_of_the_pc

end_features
