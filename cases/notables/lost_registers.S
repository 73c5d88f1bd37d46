// Guesses that start with SP, the frame pointer or the link register unknown or zero.
//
// @runtime freestanding
#include "control.inc"

// An unwinder that follows this table owes its caller no value for the register.
.macro gives_up name, register
  function \name
    .cfi_undefined \register
    nop
    ret
  end_function \name
  fp_based_caller above_\name, \name, table=0
  fp_based_caller further_above_\name, above_\name, table=0
.endm

gives_up no_sp, SP
gives_up no_fp, FP

#ifdef __aarch64__
// The return address has another column, and the link register is given up.
function no_link
  .cfi_return_column x9
  .cfi_register x9, x30
  .cfi_undefined x30
  ret
end_function no_link
fp_based_caller above_no_link, no_link, table=0
#endif

function leaf, table=0
  nop
  ret
end_function leaf

// Its table needs neither SP nor the frame pointer, so a guess has only to find the return address.
function zero_fp
  enter_frame
  move SCRATCH0, FP
  .cfi_def_cfa_register SCRATCH0
  load_constant FP, 0
  call_to leaf
  move FP, SCRATCH0
  .cfi_def_cfa_register FP
  leave_frame
  ret
end_function zero_fp

function main
  enter_frame
  call_to further_above_no_sp
  call_to further_above_no_fp
  call_to zero_fp
#ifdef __aarch64__
  call_to above_no_link
#endif
  return_success
end_function main
