// Generated code with the prologue of the old x86_64 BPF JIT: push rbp; mov rbp, rsp; sub rsp, N; sub rbp, 40.
// The frame pointer leads to saved registers instead of the frame record.
//
// @runtime freestanding
#include "program.inc"

begin_generated_code
  enter_frame
  add_constant SP, -(BPF_STACK + 48)
  add_constant FP, -40
  for_each_saved store, FP
  call_helper
  for_each_saved load, FP
  add_constant FP, 40
  leave_frame
  ret
end_generated_code
