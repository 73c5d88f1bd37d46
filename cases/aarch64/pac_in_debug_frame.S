// A signed return address described in .debug_frame, on a CPU where signing does nothing. The opcode is
// that of SPARC's register windows, so a reader must know the machine.
//
// @runtime freestanding
// @archs aarch64
// @cpu cortex-a72
#include "control.inc"

.cfi_sections .debug_frame

function signs
  hint 25  // paciasp
  .cfi_negate_ra_state
  enter_frame
  EXPECT_CHAIN("signs caller main _start")
  leave_frame
  hint 29  // autiasp
  .cfi_negate_ra_state
  ret
end_function signs

sp_based_caller caller, signs

function main
  enter_frame
  call_to caller
  return_success
end_function main
