// A preserved register that the table calls undefined. An unwinder owes no value for it, and one that passes
// on the callee's value misleads.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

framed undefined_register
  put KEPT1, (-3 * WORD)
  row
  DW_CFA_undefined KEPT1
  clobber KEPT1
  try_row
  reload KEPT1, (-3 * WORD)
  try_row
end_framed undefined_register

end_features
