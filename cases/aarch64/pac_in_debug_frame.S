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

// The form that mixes the PC into the signature has an opcode of its own.
#define NEGATE_RA_STATE_WITH_PC .cfi_escape 0x2c
function signs_with_pc
  hint 39  // pacm
  hint 25
  NEGATE_RA_STATE_WITH_PC
  adr x16, . - 4
  hint 39
  hint 29
  NEGATE_RA_STATE_WITH_PC
  ret
end_function signs_with_pc

sp_based_caller caller, signs

function main
  enter_frame
  call_to caller
  call_to signs_with_pc
  return_success
end_function main
