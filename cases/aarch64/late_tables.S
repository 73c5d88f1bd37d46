// Tables that are wrong as producers have made them: one that ignores the epilogue, as clang's did, and one
// that notes a push an instruction late, as glibc's for dynamic TLS descriptors did.
//
// @runtime freestanding
// @archs aarch64
#include "control.inc"

function ignores_epilogue
  enter_frame
  nop
  ldp x29, x30, [sp], 16
  mov x0, 0
  ret
end_function ignores_epilogue

function notes_push_late
  stp x1, x2, [sp, -32]!
  stp x3, x4, [sp, 16]
  .cfi_adjust_cfa_offset 32
  ldp x3, x4, [sp, 16]
  ldp x1, x2, [sp], 32
  .cfi_adjust_cfa_offset -32
  ret
end_function notes_push_late

fp_based_caller by_fp, ignores_epilogue
sp_based_caller by_sp, notes_push_late

function main
  enter_frame
  bl by_fp
  bl by_sp
  return_success
end_function main
