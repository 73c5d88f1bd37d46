// One chain as each linker lays it out. bfd puts code below .eh_frame_hdr. lld and mold put it above, at
// a file offset that is not a multiple of the page size. `high` sets the top bit of a 32-bit address.
//
// @runtime freestanding
// @variant pie-separate -Wl,-z,separate-code
// @variant lld
// @variant pie-lld
// @variant pie-lld-based -Wl,--image-base=0x230000
// @variant pie-mold
// @variant high -Wl,-Ttext-segment=0x90000000
#include "calls.inc"

plain_chain
