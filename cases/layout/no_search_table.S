// An .eh_frame_hdr that points to .eh_frame and omits the search table, as bfd writes it when it
// cannot parse some FDE.
//
// @runtime freestanding
// @flags -Wl,--no-eh-frame-hdr,--build-id=none
// @script no_search_table.ld
#include "calls.inc"

plain_chain
