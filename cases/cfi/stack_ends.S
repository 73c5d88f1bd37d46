// Operators that copy an entry, at both ends of the stack: the CFA that a register's expression starts with,
// and the last entries that libgcc and libunwind have room for.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

.macro from_a_copy_of_the_cfa name, above, copy:vararg
  framed \name
    put KEPT1, (-3 * WORD)
    row
    DW_CFA_expression KEPT1
    BLOCK(.rept \above; DW_OP_lit 1; .endr; \copy; DW_OP_lit (3 * WORD); DW_OP_minus)
    clobber KEPT1
    try_row
    reload KEPT1, (-3 * WORD)
  end_framed \name
.endm

from_a_copy_of_the_cfa dup_of_the_cfa, 0, DW_OP_dup
from_a_copy_of_the_cfa over_to_the_cfa, 1, DW_OP_over
from_a_copy_of_the_cfa pick_of_the_cfa, 5, DW_OP_pick 5

framed dup_to_63_entries
  GIVES(63, DW_OP_lit 1; .rept 62; DW_OP_dup; .endr; .rept 62; DW_OP_plus; .endr)
end_framed dup_to_63_entries

end_features
