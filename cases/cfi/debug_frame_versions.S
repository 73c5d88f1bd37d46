// CIE versions 1, 3 and 4 of .debug_frame, in the 32-bit and the 64-bit format.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#define TABLE_SECTION .debug_frame, "", %progbits
#include "tables.inc"

begin_features

.macro entries version, bits
  cie none, absptr, version=\version, long=(\bits/64)
  plain_feature version_\version\()_in_\bits\()_bits
  framed set_loc_\version\()_in_\bits\()_bits
    grow 16, DW_CFA_set_loc
    try_row
  end_framed set_loc_\version\()_in_\bits\()_bits
.endm

entries 1, 32
entries 3, 32
entries 3, 64
entries 4, 32
entries 4, 64

end_features
