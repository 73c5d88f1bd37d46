// Every kind of rule for floating-point and vector registers. No sample holds these, so the rules must
// disturb nothing.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

// A zero would end the chain, so a return address read from the wrong slot would not show.
framed litter, (2 * FRAME)
  .set .Lslot, WORD - 2 * FRAME
  .rept (2 * FRAME + SPARE) / WORD - 1
    .if .Lslot != -WORD
      put KEPT0, .Lslot
      row
    .endif
    .set .Lslot, .Lslot + WORD
  .endr
end_framed litter

// The CFA differs from the CIE's in both register and offset, and a scratch register points into the frame.
.macro with_rule name, rule:vararg
  framed \name
    save KEPT1, (-2 * WORD)
    point_below_sp KEPT1, (4 * WORD)
    point_below_sp DWARF_SCRATCH0, (8 * WORD)
    row
    DW_CFA_def_cfa KEPT1, (FRAME + 4 * WORD)
    DW_CFA_remember_state
    \rule
    nop
    row
    DW_CFA_restore_state
    DW_CFA_def_cfa DWARF_SP, FRAME
    reload KEPT1, (-2 * WORD)
  end_framed \name
.endm

// Read as an instruction, an offset of 14 would define the CFA's.
.macro rules_for column
  .if \column < 64
    with_rule offset_\column, DW_CFA_offset \column, 14
    with_rule restore_\column, DW_CFA_restore \column
  .endif
  with_rule offset_extended_\column, DW_CFA_offset_extended \column, 14
  with_rule restore_extended_\column, DW_CFA_restore_extended \column
  with_rule register_\column, DW_CFA_register \column, DWARF_SCRATCH0
  with_rule same_value_\column, DW_CFA_same_value \column
.endm

#ifdef __aarch64__
// v0, v8 and v31
#define COLUMNS 64, 72, 95
#else
// xmm0, xmm1 and xmm6 on x86_64; st6, st7 and xmm2 on i686
#define COLUMNS 17, 18, 23
#endif

.irp column, COLUMNS
  rules_for \column
.endr

end_features
