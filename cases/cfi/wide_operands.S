// Unsigned operands from 64 to 127, which are negative if read as signed, and other edges of what an entry
// may hold.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @flags -Wl,-z,max-page-size=4096,-Ttext-segment=0x8000,-Ttext=0x8400,--section-start=.eh_frame=0xc000
// @flags -DTEXT_ADDRESS=0x8400 -DTABLE_ADDRESS=0xc000
#include "tables.inc"

// A vector or mask register that the architecture's ABI numbers, and that no sample holds.
#define HIGH_COLUMN WIDE(70, 94)

begin_features

// The rule must disturb nothing.
#define BESIDE(name, ...) framed name; __VA_ARGS__; try_row; end_framed name

BESIDE(high_undefined, DW_CFA_undefined HIGH_COLUMN)
BESIDE(high_same_value, DW_CFA_same_value HIGH_COLUMN)
BESIDE(high_offset_extended, DW_CFA_offset_extended HIGH_COLUMN, 4)
BESIDE(high_offset_extended_sf, DW_CFA_offset_extended_sf HIGH_COLUMN, 4)
BESIDE(high_negative_offset_extended, DW_CFA_GNU_negative_offset_extended HIGH_COLUMN, 1)
BESIDE(high_val_offset, DW_CFA_val_offset HIGH_COLUMN, 4)
BESIDE(high_val_offset_sf, DW_CFA_val_offset_sf HIGH_COLUMN, 4)
BESIDE(high_register, DW_CFA_register HIGH_COLUMN, DWARF_SCRATCH0)
BESIDE(high_expression, DW_CFA_expression HIGH_COLUMN; BLOCK(DW_OP_nop))
BESIDE(high_val_expression, DW_CFA_val_expression HIGH_COLUMN; BLOCK(DW_OP_nop))
BESIDE(high_restore_extended, DW_CFA_restore_extended HIGH_COLUMN)
BESIDE(last_short_column, DW_CFA_offset 63, 4; DW_CFA_restore 63)

// The first column that fits in an opcode holds the caller's CFA.
cie
DW_CFA_same_value 0
described borrows_column_0
  open_frame
  save 0, (-3 * WORD)
  clobber 0
  reload 0, (-3 * WORD)
  put KEPT1, (-3 * WORD)
  nop
end_framed borrows_column_0

framed first_short_column
  point_below_sp 0, 0
  row
  DW_CFA_def_cfa_register 0
  call_to borrows_column_0
  row
  DW_CFA_def_cfa_register DWARF_SP
end_framed first_short_column

// 4,096 operators, which is libdw's limit, and one more.
cie
framed most_steps
  GIVES(0, DW_OP_const2u 1023; DW_OP_lit 1; DW_OP_minus; DW_OP_dup; DW_OP_bra -6; DW_OP_nop)
end_framed most_steps
framed too_many_steps
  GIVES(0, DW_OP_const2u 1023; DW_OP_lit 1; DW_OP_minus; DW_OP_dup; DW_OP_bra -6; DW_OP_nop; DW_OP_nop)
end_framed too_many_steps

// Under `aligned` the address of a row follows from none to WORD - 1 bytes of padding.
cie encoding=aligned
framed set_loc_aligned
  .irp nops, 0, 1, 2, 3, 4, 5, 6, 7
    IN_TABLE(.balign 8, 0; .fill \nops, 1, 0)
    grow 16, DW_CFA_set_loc
  .endr
end_framed set_loc_aligned

// The function's length, and then the length of the augmentation data, is between 64 and 127.
cie encoding=uleb128
feature range_in_uleb128
  jump_to 1f
  .org range_in_uleb128 + 96
1:
end_feature range_in_uleb128

.macro long_augmentation_data
  IN_TABLE(.byte 100; 7722: .byte pcrel + sdata4; .fill 99, 1, 0x0b)
.endm

cie
open_entry
.set .Lcie, 7721b
IN_TABLE(.4byte 0; .byte 1; .asciz "zR"; .byte 1; .sleb128 -WORD; .byte DWARF_RETURN)
long_augmentation_data
DW_CFA_def_cfa DWARF_SP, CALL_BYTES
DW_CFA_same_value KEPT0
#if CALL_BYTES
saved_at DWARF_RETURN, -WORD
#endif
plain_feature long_data_in_cie

cie
.set .Lsized, 0
feature long_data_in_fde
  long_augmentation_data
  open_frame
  try_row
end_framed long_data_in_fde

// Nothing follows the personality routine, so a reader needs only not to overshoot it.
cie zRP, personality=uleb128
plain_feature personality_comes_last

// Each pointer is wider than the one after it, so a reader that loses its place overshoots.
cie zLRP, (pcrel + sdata8), lsda=udata8, personality=udata2
plain_feature narrowing_pointers
cie zPR, personality=omit
plain_feature personality_omitted
cie zBR
plain_feature letter_without_data

// A value one byte above the CFA, and a divisor that needs the whole word.
cie data_factor=-1
IN_START(point_below_sp KEPT1, -1)
framed one_above_the_cfa
  DW_CFA_val_offset_sf KEPT1, -1
  nop
end_framed one_above_the_cfa

framed wide_divisor
  GIVES(3, DW_OP_constu (3 << (8 * WORD - 4)); DW_OP_constu (1 << (8 * WORD - 4)); DW_OP_div)
end_framed wide_divisor

cie
DW_CFA_val_expression KEPT1
BLOCK(DW_OP_breg KEPT1, 0)
framed expression_in_the_cie
end_framed expression_in_the_cie

// The entry's length, and the next one's distance from the CIE, need more than two bytes.
cie
feature longest_entry
  DW_CFA_val_expression DWARF_SCRATCH1
  BLOCK(DW_OP_lit 0; IN_TABLE(.fill 0x10000, 1, 0x96))
  DW_CFA_restore DWARF_SCRATCH1
  open_frame
end_framed longest_entry
plain_feature far_from_its_cie

// libdw refuses both of these. That must cost no more than the function itself.
framed long_expression_with_encoded_addr
  GIVES(leaf, .rept 300; DW_OP_nop; .endr; DW_OP_GNU_encoded_addr udata4; pointer udata4, leaf)
end_framed long_expression_with_encoded_addr

cie long=1
plain_feature long_length
cie
plain_feature after_long_length

end_features
