// A personality routine and an LSDA in every pointer encoding. A reader must pass over each by its size to
// find the encoding of the FDE's address, and the instructions.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @flags -Wl,-z,max-page-size=4096,-Ttext-segment=0x8000,-Ttext=0x8400,--section-start=.eh_frame=0xc000
// @flags -DTEXT_ADDRESS=0x8400 -DTABLE_ADDRESS=0xc000
#include "tables.inc"

begin_features

// The FDE's encoding is not the default, and differs in size from most of those before it.
.macro both name, encoding
  cie zLR, (pcrel + sdata2), lsda=\encoding
  framed lsda_\name
  end_framed lsda_\name
  cie zPR, (pcrel + sdata2), personality=\encoding
  framed personality_\name
  end_framed personality_\name
.endm

.irp format, absptr, udata2, udata4, udata8, sdata4, sdata8
  both \format, \format
.endr
.irp format, sdata2, sdata4, sdata8
  both pcrel_\format, (pcrel + \format)
.endr
both indirect_pcrel, (indirect + pcrel + sdata4)
both indirect_absptr, (indirect + absptr)
both datarel, (datarel + sdata4)
both funcrel, (funcrel + udata2)

cie zLR, lsda=omit
plain_feature lsda_omitted

// What unwinders are known to refuse comes last, where it hides nothing from one that scans the table.
both textrel, (textrel + udata4)
both uleb128, uleb128
both sleb128, (pcrel + sleb128)
both aligned, aligned

end_features
