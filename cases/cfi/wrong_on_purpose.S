// The table misses a change of SP for exactly five instructions. No unwinder is to blame for those.
//
// @runtime freestanding
#include "case.inc"
#include "columns.inc"

// libdw 0.188 loses rbx where it has no rule, which would add findings of another cause.
function misdescribed
  cfi same_value, KEPT0
  push_preserved
  add_constant SP, -32
  .rept 4
    nop
  .endr
  add_constant SP, 32
  pop_preserved
  ret
end_function misdescribed

function main
  cfi same_value, KEPT0
  push_preserved
  fill_preserved 0x100
  call_to misdescribed
  pop_preserved
  load_constant RESULT, 0
  ret
end_function main
