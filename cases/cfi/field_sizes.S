// Fields whose size a reader must work out: a ULEB128 that would be negative if it were signed, long
// augmentation data, and a pointer that is aligned from every offset.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @flags -Wl,-z,max-page-size=4096,-Ttext-segment=0x100000,-Ttext=0x100400,--section-start=.eh_frame=0x104000
// @flags -DTEXT_ADDRESS=0x100400 -DTABLE_ADDRESS=0x104000
#include "tables.inc"

begin_features

// Bit 6 is set in the last byte of this address.
cie encoding=uleb128
plain_feature address_in_uleb128

// The letter Y stands for an augmentation that no reader knows, with data in the FDE alone. Read as
// instructions, that would restore a state that was never remembered.
.purgem unused_pointer
.macro unused_pointer encoding
  .if (\encoding) == omit
    IN_TABLE(.fill .Lunknown_bytes, 1, 0x0b)
  .else
    pointer \encoding, TEXT(leaf)
  .endif
.endm

cie zRY
.irp bytes, 1, 0x40, 0x7f, 0x80
  .set .Lunknown_bytes, \bytes
  plain_feature fde_data_of_\bytes
.endr

// The letters and the version move the pointer by a byte at a time, and the CIE starts in each half of a word.
.set .Lunknown_bytes, 0
.macro aligned_personality letters, version, half
  IN_TABLE(.balign 8, 0; .fill 4 * \half, 1, 0)
  cie \letters, (pcrel + sdata2), \version, personality=aligned
  plain_feature personality_aligned_in_\letters\()_\version\()_\half
.endm

.irp half, 0, 1
  .irp version, 1, 3
    aligned_personality zPR, \version, \half
    aligned_personality zLPR, \version, \half
  .endr
.endr

end_features
