// .eh_frame with no .eh_frame_hdr, so that only the section headers lead to it.
//
// @runtime freestanding
// @flags -Wl,--no-eh-frame-hdr
// @variant pie
#include "calls.inc"

plain_chain
