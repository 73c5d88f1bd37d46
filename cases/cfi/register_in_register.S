// Each preserved register is kept in each other register, and pairs of them are swapped.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

.macro keep_in holder, column
  copy \holder, \column
  row
  DW_CFA_register \column, \holder
  clobber \column
.endm

.macro give_back holder, column
  copy \column, \holder
  row
  DW_CFA_restore \column
  clobber \holder
.endm

// A reader that applies rules one by one, in place, goes wrong with the holders on one side only.
.macro keep_in_preserved name, column, side
  framed \name
    .irp holder, PRESERVED_COLUMNS
      .if (\holder - \column) * \side > 0
        save \holder, (-2 * WORD)
        keep_in \holder, \column
        try_row
        give_back \holder, \column
        reload \holder, (-2 * WORD)
      .endif
    .endr
  end_framed \name
.endm

.macro keep_in_scratch name, column
  framed \name
    .irp holder, SCRATCH_COLUMNS
      keep_in \holder, \column
      give_back \holder, \column
    .endr
  end_framed \name
.endm

.irp column, PRESERVED_COLUMNS
  keep_in_scratch in_scratch_\column, \column
  keep_in_preserved in_higher_\column, \column, 1
  keep_in_preserved in_lower_\column, \column, -1
.endr

.macro swap_with other
  keep_in DWARF_SCRATCH0, KEPT0
  keep_in KEPT0, \other
  keep_in_place_of \other
  try_row
  copy DWARF_SCRATCH0, \other
  row
  DW_CFA_register KEPT0, DWARF_SCRATCH0
  give_back KEPT0, \other
  give_back DWARF_SCRATCH0, KEPT0
.endm

.macro keep_in_place_of other
  copy \other, DWARF_SCRATCH0
  row
  DW_CFA_register KEPT0, \other
  clobber DWARF_SCRATCH0
.endm

framed swapped
  .irp other, PRESERVED_COLUMNS
    .if \other != KEPT0
      swap_with \other
    .endif
  .endr
end_framed swapped

end_features
