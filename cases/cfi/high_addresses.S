// A program above 2 GiB, where a four-byte address has its top bit set and must not be read as negative.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @flags -Wl,-Ttext-segment=0x90000000
#include "tables.inc"

begin_features

plain_feature pcrel_sdata4

cie encoding=udata4
plain_feature absolute_udata4

cie none, absptr
plain_feature absolute_absptr

framed high_addr
  GIVES(leaf, DW_OP_addr leaf)
end_framed high_addr

end_features
