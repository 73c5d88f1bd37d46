// Generated code with the repaired prologue of the BPF JIT. The registers are saved below the program's
// stack, and the frame pointer stays on the frame record.
//
// @runtime freestanding
#include "program.inc"

begin_generated_code
  enter_frame
  add_constant SP, -(BPF_STACK + 48)
  for_each_saved store, SP
  call_helper
  for_each_saved load, SP
  leave_frame
  ret
end_generated_code
