// With no search table, the search for a function that has no FDE runs into the terminator of .eh_frame.
// The functions after it must still be found.
//
// @runtime freestanding
// @flags -Wl,--no-eh-frame-hdr -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

framed before_the_gap
  call_to undescribed
end_framed before_the_gap

.set .Lhas_table, 0
.type undescribed, %function
undescribed:
  enter_frame
  call_to leaf
  leave_frame
  ret
.size undescribed, . - undescribed

plain_feature after_the_gap

end_features
IN_TABLE(.4byte 0, 0)
