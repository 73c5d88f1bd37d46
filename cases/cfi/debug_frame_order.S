// A position-independent program whose .debug_frame has FDEs ahead of their CIE, two FDEs for one function,
// and a link-time address in an expression.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @variant pie
#define TABLE_SECTION .debug_frame, "", %progbits
#include "tables.inc"

begin_features

// A linker that folds identical functions may keep the FDE of each.
feature folded
  fde folded
end_feature folded

// An FDE of no length hides nothing.
.set .Lend_of_empty, empty
fde empty
.balign 4
empty:
plain_feature after_empty

framed moved_address
  GIVES(0x3c5a, DW_OP_addr pattern; DW_OP_deref)
end_framed moved_address

.set .Lcie, .Llater_cie
plain_feature before_its_cie
plain_feature also_before_its_cie
close_entry
IN_TABLE(.Llater_cie:)
cie none, absptr
plain_feature after_its_cie

.balign 8
pattern:
  .dc.a 0x3c5a

end_features
