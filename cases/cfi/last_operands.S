// Operands that end on the last byte of their expression or entry, where a check of bounds that is one too
// strict refuses them.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

// The operators are the whole rule for KEPT1, which the caller has set to `value`.
#define ENDS_BLOCK(name, value, ...)                                                        \
  IN_START(on KEPT1, load_word, (value)); framed name; DW_CFA_val_expression KEPT1;         \
  BLOCK(__VA_ARGS__); clobber KEPT1; nop; on KEPT1, load_word, (value); end_framed name

.macro last_constant name, operator, value
  ENDS_BLOCK(last_\name, \value, DW_OP_\operator \value)
.endm

last_constant const1u, const1u, 0xfe
last_constant const1s, const1s, -2
last_constant const2u, const2u, 0xfedc
last_constant const2s, const2s, -0x1234
last_constant const4u, const4u, 0x12345678
last_constant const4s, const4s, -0x12345678
last_constant const8u, const8u, 0x12345678
last_constant const8s, const8s, -0x12345678
last_constant addr, addr, leaf
last_constant constu_of_two_bytes, constu, 0x2345
last_constant consts_of_two_bytes, consts, -0x1234
last_constant consts_of_five_bytes, consts, -0x12345678
#if WORD == 8
last_constant constu_of_ten_bytes, constu, 0xfedcba9876543210
last_constant consts_of_nine_bytes, consts, -0x3edcba9876543210
last_constant consts_of_ten_bytes, consts, -0x7edcba9876543210
#endif
ENDS_BLOCK(last_pick, 7, DW_OP_lit 7; DW_OP_lit 8; DW_OP_pick 1)
ENDS_BLOCK(last_deref_size, 0x5a, DW_OP_addr pattern; DW_OP_deref_size 1)
ENDS_BLOCK(last_skip, 7, DW_OP_lit 7; DW_OP_skip 0)
ENDS_BLOCK(last_bra, 0, DW_OP_lit 3; DW_OP_lit 1; DW_OP_minus; DW_OP_dup; DW_OP_bra -6)

framed last_bregx
  row_with_new_cfa
  DW_CFA_def_cfa_expression
  BLOCK(DW_OP_bregx DWARF_SP, FRAME)
  add_constant SP, (FRAME - 16)
  row
  DW_CFA_def_cfa_expression
  BLOCK(DW_OP_bregx DWARF_SP, 16)
  add_constant SP, (16 - FRAME)
  row
  DW_CFA_def_cfa DWARF_SP, FRAME
end_framed last_bregx

// The entry's padding goes in front of its last instruction.
#define PADDING_FIRST(...) \
  IN_TABLE(.balign 4, 0; .skip (7740f - 7741f) & 3, 0; 7740:); __VA_ARGS__; IN_TABLE(7741:)

// The rule holds for the whole function. SP moves only so that no guess gets through.
#define ENDS_ENTRY(name, ...)                                                                  \
  IN_START(point_below_sp DWARF_SCRATCH0, 0); feature name; DW_CFA_def_cfa DWARF_SCRATCH0, 0;  \
  PADDING_FIRST(__VA_ARGS__); add_constant SP, -16; add_constant SP, 16; end_feature name

ENDS_ENTRY(last_advance_loc1, DW_CFA_advance_loc1 ADD_LENGTH)
ENDS_ENTRY(last_advance_loc2, DW_CFA_advance_loc2 ADD_LENGTH)
ENDS_ENTRY(last_advance_loc4, DW_CFA_advance_loc4 ADD_LENGTH)
ENDS_ENTRY(last_def_cfa, DW_CFA_def_cfa DWARF_SCRATCH0, 0)
ENDS_ENTRY(last_def_cfa_sf, DW_CFA_def_cfa_sf DWARF_SCRATCH0, 0)
ENDS_ENTRY(last_def_cfa_expression, DW_CFA_def_cfa_expression; BLOCK(DW_OP_breg DWARF_SCRATCH0, 0))
ENDS_ENTRY(last_offset_extended, DW_CFA_offset_extended DWARF_SCRATCH1, 0)
ENDS_ENTRY(last_offset_extended_sf, DW_CFA_offset_extended_sf DWARF_SCRATCH1, 0)
ENDS_ENTRY(last_negative_offset_extended, DW_CFA_GNU_negative_offset_extended DWARF_SCRATCH1, 0)
ENDS_ENTRY(last_register, DW_CFA_register KEPT1, KEPT1)
ENDS_ENTRY(last_expression, DW_CFA_expression DWARF_SCRATCH1; BLOCK(DW_OP_nop))
ENDS_ENTRY(last_val_expression, DW_CFA_val_expression KEPT1; BLOCK(DW_OP_breg KEPT1, 0))
ENDS_ENTRY(last_val_offset, DW_CFA_val_offset DWARF_SP, 0)
ENDS_ENTRY(last_val_offset_sf, DW_CFA_val_offset_sf DWARF_SP, 0)

// A CIE with no instructions and no padding: it ends with its augmentation data, or with its return column.
.macro bare_cie letters, encoding, personality=omit
  .set .Lencoding, \encoding
  open_entry
  .set .Lcie, 7721b
  entry_id 0
  emit byte, 1
  .ifnc \letters, none
    IN_TABLE(.ascii "\letters")
  .endif
  // The code factor is padded to make up the length.
  .ifc \letters, none
    IN_TABLE(.byte 0, 0x81, 0x80, 0x80, 0)
  .else
    IN_TABLE(.byte 0, 0x81, 0)
  .endif
  emit sleb128, -WORD
  emit byte, DWARF_RETURN
  augmentation_data \letters, \personality
.endm

.macro with_all_rules name
  feature \name
  DW_CFA_def_cfa DWARF_SP, CALL_BYTES
  DW_CFA_same_value KEPT0
#if CALL_BYTES
  saved_at DWARF_RETURN, -WORD
#endif
  open_frame
  try_row
  end_framed \name
.endm

bare_cie zPR, (pcrel + sdata4), udata4
with_all_rules last_augmentation_data
bare_cie none, absptr
with_all_rules last_return_column

.balign 8
pattern:
  .dc.a 0x3c5a

end_features
