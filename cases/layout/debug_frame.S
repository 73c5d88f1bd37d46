// Tables in .debug_frame alone. They are not loaded, and hold link-time addresses.
//
// @runtime freestanding
// @variant pie
// @variant compressed -Wl,--compress-debug-sections=zlib
#include "calls.inc"

.cfi_sections .debug_frame
plain_chain
entry_point main
