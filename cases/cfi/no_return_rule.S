// The outermost frame has no rule for the return address. On x86 that leaves it undefined.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @archs i686 x86_64
// @variant debug_frame -DDEBUG_FRAME
#ifdef DEBUG_FRAME
#define TABLE_SECTION .debug_frame, "", %progbits
#endif
#include "tables.inc"

// The macro sets up what an FDE needs to know. The entry after it is the same CIE without the rule.
cie none, absptr
open_entry
.set .Lcie, 7721b
entry_id (IS_EH_FRAME - 1)
IN_TABLE(.byte 1, 0, 1; .sleb128 -WORD; .byte DWARF_RETURN)
DW_CFA_def_cfa DWARF_SP, WORD

.text
.globl _start
described _start
  nop
end_features
