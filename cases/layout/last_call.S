// Calls that end their FDEs. One returns to the first byte of the next entry, and one to the first
// byte past the whole table.
//
// @runtime freestanding
// @variant pie
#include "calls.inc"

entry_point before_next

begin before_next
  open_frame
  call_to before_nothing
end_function before_next

begin finish
  open_frame
  EXPECT_CHAIN("finish before_nothing before_next _start")
  load_constant RESULT, 0
  close_frame
  exit_process RESULT
end_function finish

begin before_nothing
  open_frame
  call_to finish
end_function before_nothing
