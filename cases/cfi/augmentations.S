// CIE versions and augmentation strings.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

#define POINTERS personality=(indirect+pcrel+sdata4), lsda=udata4

.irp version, 1, 3
  cie none, absptr, version=\version
  plain_feature none_in_version_\version
  cie zR, version=\version
  plain_feature zR_in_version_\version
.endr

cie z, absptr
plain_feature only_z
cie zP, absptr, personality=udata4
plain_feature only_zP
cie zL, absptr, lsda=udata4
plain_feature only_zL
.irp letters, zPLR, zRPL, zLRP, zPRL
  cie \letters, POINTERS
  plain_feature letters_\letters
.endr
cie zRB
plain_feature letters_zRB

// Under S the caller's PC is exact. To show that, the last byte of the call has a row that would mislead;
// no instruction starts there.
.macro exact_caller name, letters
  cie \letters, POINTERS
  described \name
  open_frame
  end_framed \name

  cie
  framed caller_of_\name
    call_to \name
    row early=1
    DW_CFA_def_cfa_offset (FRAME - 32)
    DW_CFA_advance_loc 1
    DW_CFA_def_cfa_offset FRAME
    nop
  end_framed caller_of_\name
.endm

exact_caller letters_zRS, zRS
exact_caller letters_zSR, zSR
exact_caller letters_zPLRS, zPLRS

// The factor takes two bytes. It does not divide the offset of the return address, hence the expression.
cie data_factor=-96
feature long_data_factor
#if CALL_BYTES
  DW_CFA_expression DWARF_RETURN
  BLOCK(DW_OP_lit WORD; DW_OP_minus)
#endif
  add_constant SP, -(192 - CALL_BYTES)
  row
  DW_CFA_def_cfa_offset_sf -2
  add_constant SP, (192 - CALL_BYTES)
  row
  DW_CFA_def_cfa_offset CALL_BYTES
end_feature long_data_factor

// What unwinders are known to refuse comes last, where it hides nothing from one that scans the table.
cie zRX
plain_feature unknown_letter_with_data
cie eh, absptr
plain_feature letters_eh
cie zR, version=4
plain_feature zR_in_version_4

end_features
