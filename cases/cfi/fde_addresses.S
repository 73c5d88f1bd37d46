// The address of an FDE in every pointer encoding that can hold it. The program lies low enough for two
// bytes, with their top bit set.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @flags -Wl,-z,max-page-size=4096,-Ttext-segment=0x8000,-Ttext=0x8400,--section-start=.eh_frame=0xc000
// @flags -DTEXT_ADDRESS=0x8400 -DTABLE_ADDRESS=0xc000
#include "tables.inc"

begin_features

.macro encoded name, encoding, slot
  cie encoding=\encoding
  framed \name, FRAME, \slot
    .if (\encoding) & indirect
      grow 16
    .else
      grow 16, DW_CFA_set_loc
    .endif
    try_row
  end_framed \name
.endm

.irp format, absptr, udata2, udata4, udata8, sdata4, sdata8, uleb128, sleb128
  encoded absolute_\format, \format
.endr
.irp format, sdata2, sdata4, sdata8, absptr, sleb128
  encoded pcrel_\format, (pcrel + \format)
.endr
encoded indirect_absptr, (indirect + absptr)
encoded indirect_pcrel, (indirect + pcrel + sdata4)
encoded aligned_absptr, aligned

// What unwinders are known to refuse comes last, where it hides nothing from one that scans the table.
encoded textrel_udata2, (textrel + udata2)
encoded indirect_outside_the_table, (indirect + pcrel + sdata4), address_slot

.balign 8
address_slot:
  .dc.a indirect_outside_the_table

end_features
