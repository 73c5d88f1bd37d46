// Entries of .eh_frame with a 64-bit length. The LSB keeps the CIE id and the CIE pointer at four bytes
// there.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

plain_feature short_length

cie long=1
plain_feature long_length

end_features
