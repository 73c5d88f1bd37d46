// Rules that are taken back: restore, same_value, and nested remember_state and restore_state.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

// After each of these the slot holds another value, so the rule that is taken back would mislead.
.macro taken_back name, instruction
  framed \name
    .irp column, PRESERVED_COLUMNS
      save \column, (-3 * WORD)
      clobber \column
      take \column, (-3 * WORD)
      row
      \instruction \column
      put DWARF_SCRATCH1, (-3 * WORD)
      try_row
    .endr
  end_framed \name
.endm

taken_back restore, DW_CFA_restore
taken_back restore_extended, DW_CFA_restore_extended
taken_back same_value, DW_CFA_same_value

// The CIE has a slot for KEPT1 and a register for KEPT2. The FDE sets both rules aside, then restores them.
.macro back_to_the_cie name, instruction
  feature \name
    DW_CFA_same_value KEPT1
    DW_CFA_same_value KEPT2
    open_frame
    save KEPT1, (-2 * WORD)
    save KEPT2, (-3 * WORD)
    put KEPT1, (-5 * WORD)
    copy DWARF_SCRATCH1, KEPT2
    row
    \instruction KEPT1
    \instruction KEPT2
    clobber KEPT1
    clobber KEPT2
    put KEPT1, (-2 * WORD)
    put KEPT2, (-3 * WORD)
    nop
    take KEPT1, (-5 * WORD)
    copy KEPT2, DWARF_SCRATCH1
    row
    DW_CFA_same_value KEPT1
    DW_CFA_same_value KEPT2
  end_framed \name
.endm

cie
saved_at KEPT1, (-5 * WORD)
DW_CFA_register KEPT2, DWARF_SCRATCH1
back_to_the_cie restore_to_the_cie, DW_CFA_restore
back_to_the_cie restore_extended_to_the_cie, DW_CFA_restore_extended

// Each level has its own CFA and its own slot for KEPT1, which is wiped when the level is left.
.macro nest levels
  DW_CFA_remember_state
  grow 16
  take KEPT1, ((\levels + 3) * -WORD)
  save KEPT1, ((\levels + 2) * -WORD)
  clobber KEPT1
  put KEPT1, ((\levels + 3) * -WORD)
  .if \levels > 1
    nest (\levels - 1)
  .endif
  take KEPT1, ((\levels + 2) * -WORD)
  put KEPT1, ((\levels + 3) * -WORD)
  clobber KEPT1
  add_constant SP, 16
  .set .Lframe, .Lframe - 16
  row
  DW_CFA_restore_state
  put KEPT1, ((\levels + 2) * -WORD)
  try_row
.endm

cie
.irp levels, 1, 2, 9
  framed nested_\levels
    save KEPT1, ((\levels + 3) * -WORD)
    nest \levels
    nest \levels
    reload KEPT1, ((\levels + 3) * -WORD)
  end_framed nested_\levels
.endr

// The remembered CFA has another register, or another kind of rule, than the one that it replaces.
framed remembered_cfa
  point_below_sp DWARF_SCRATCH0, 32
  row
  DW_CFA_def_cfa_expression
  BLOCK(DW_OP_breg DWARF_SP, FRAME)
  DW_CFA_remember_state
  DW_CFA_def_cfa DWARF_SCRATCH0, (FRAME + 32)
  DW_CFA_remember_state
  nop
  row
  DW_CFA_def_cfa DWARF_SP, FRAME
  add_constant SP, -16
  row
  DW_CFA_restore_state
  add_constant SP, 16
  row
  DW_CFA_restore_state
  clobber DWARF_SCRATCH0
  try_row
  row
  DW_CFA_def_cfa DWARF_SP, FRAME
end_framed remembered_cfa

// A register that gets its first rule after remember_state has none again after restore_state.
framed rule_forgotten
  DW_CFA_remember_state
  save KEPT2, (-2 * WORD)
  clobber KEPT2
  take KEPT2, (-2 * WORD)
  row
  DW_CFA_restore_state
  put DWARF_SCRATCH0, (-2 * WORD)
  try_row
end_framed rule_forgotten

framed never_restored
  DW_CFA_remember_state
  grow 16
  DW_CFA_remember_state
  try_row
end_framed never_restored

end_features
