// .eh_frame as a section of type SHT_X86_64_UNWIND, which the psABI asks for, and not SHT_PROGBITS.
// Without .eh_frame_hdr an unwinder has only that section header to go by.
//
// @runtime freestanding
// @archs x86_64
// @variant gold
// @variant gold-headerless -Wl,--no-eh-frame-hdr
#include "calls.inc"

.section .eh_frame, "a", @unwind
plain_chain
entry_point main
