// A function with a frame record and no table, as the innermost frame and in mid-chain.
//
// @runtime freestanding
#include "case.inc"

function leaf
  EXPECT_CHAIN("leaf undescribed main _start")
  load_constant RESULT, 0
  ret
end_function leaf

function undescribed, table=0
  enter_frame
  call_to leaf
  leave_frame
  ret
end_function undescribed

function main
  enter_frame
  call_to undescribed
  leave_frame
  ret
end_function main
