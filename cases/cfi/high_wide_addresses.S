// Eight-byte addresses of a program above 2 GiB. Cut to four bytes, a signed one would turn negative.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @flags -Wl,-Ttext-segment=0x90000000
// @archs x86_64 aarch64
#include "tables.inc"

begin_features

.irp format, udata8, sdata8
  cie encoding=\format
  plain_feature absolute_\format
.endr

end_features
