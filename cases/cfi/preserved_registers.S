// Each preserved register has a value of its own in each frame, so that any mix-up shows.
//
// @runtime freestanding
#include "case.inc"

function inner
  push_preserved
  fill_preserved 0x300
  EXPECT_CHAIN("inner outer main _start")
  pop_preserved
  ret
end_function inner

function outer
  push_preserved
  fill_preserved 0x200
  call_to inner
  pop_preserved
  ret
end_function outer

function main
  push_preserved
  fill_preserved 0x100
  call_to outer
  pop_preserved
  load_constant RESULT, 0
  ret
end_function main
