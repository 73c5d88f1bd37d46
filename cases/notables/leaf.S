// Functions with neither a table nor a frame record, between functions that have tables: as the innermost
// frame, and in mid-chain.
//
// @runtime freestanding
#include "control.inc"

function described_leaf
  ret
end_function described_leaf

function bare_leaf, table=0
  nop
  ret
end_function bare_leaf

function bare_middle, table=0
  push_preserved
  call_to described_leaf
  pop_preserved
  ret
end_function bare_middle

sp_based_caller leaf_by_sp, bare_leaf
fp_based_caller leaf_by_fp, bare_leaf
sp_based_caller middle_by_sp, bare_middle
fp_based_caller middle_by_fp, bare_middle

function with_no_frame_pointer
  push_preserved
  load_constant FP, 0
  call_to bare_leaf
  pop_preserved
  ret
end_function with_no_frame_pointer

function main
  enter_frame
  .irp name, leaf_by_sp, leaf_by_fp, middle_by_sp, middle_by_fp, with_no_frame_pointer
    call_to \name
  .endr
  return_success
end_function main
