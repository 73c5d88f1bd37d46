// FDEs of length zero at the address of a real function, one ahead of its FDE and one behind. gcc emits
// them for empty cold parts, and some linkers keep them in the search table.
//
// @runtime freestanding
// @variant gold
// @variant lld
// @variant mold
#include "calls.inc"

.macro empty_fde
  .cfi_startproc
  .cfi_endproc
.endm

.text 1
empty_fde
caller after_empty

.text 3
INNERMOST(before_empty, "before_empty main _start")
.text 2
empty_fde

.text 4
caller main, after_empty, before_empty
empty_fde
