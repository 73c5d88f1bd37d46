// Code that no FDE covers: before the first, between two, and after the last. It keeps a frame record,
// so a guess gets through it, and the nearest FDE does not.
//
// @runtime freestanding
#include "calls.inc"

.macro undescribed name, callee
  function \name, table=0
    enter_frame
    call_to \callee
    leave_frame
    ret
  end_function \name
  .set .Lhas_table, 1
.endm

undescribed before_first, first
caller first
undescribed between, second
caller second
entry_point main
.skip 64
caller main, before_first, between, after_last, last
INNERMOST(last, "last ...")
undescribed after_last, last
