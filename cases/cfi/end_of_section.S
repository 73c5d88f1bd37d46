// An .eh_frame with no terminator, whose last bytes are a pointer: one variant for each width.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @flags -Wl,-z,max-page-size=4096,-Ttext-segment=0x8000,-Ttext=0x8400,--section-start=.eh_frame=0xc000
// @flags -DTEXT_ADDRESS=0x8400 -DTABLE_ADDRESS=0xc000
// @variant udata2 -DENCODING=udata2
// @variant sdata2 -DENCODING=pcrel+sdata2
// @variant udata8 -DENCODING=udata8
// @variant indirect -DENCODING=indirect+pcrel+sdata4
#include "tables.inc"

#ifndef ENCODING
#define ENCODING udata4
#endif

begin_features

.if (ENCODING) & indirect
  // The address that the FDE points to is its last word. Three bytes of LSDA pointer align that.
  cie zLR, (ENCODING), lsda=uleb128
  feature last
  end_feature last
.else
  cie encoding=(ENCODING)
  feature last
    IN_TABLE(.balign 4, 0; .skip (7740f - 7741f) & 3, 0; 7740:)
    nop
    row DW_CFA_set_loc
    IN_TABLE(7741:)
  end_feature last
.endif

end_features
