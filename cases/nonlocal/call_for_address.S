// Calls that only fetch an address and never return: to the next instruction, and over data. Neither makes a
// frame.
//
// @runtime freestanding
#include "control.inc"

function leaf
  EXPECT_CHAIN("leaf ? main _start")
  ret
end_function leaf

.macro fetches_address name, data_bytes
  function \name
    push_preserved
    call_to 1f
    .fill \data_bytes, 1, 0x2e
1:
#if RETURN_SLOT
    .cfi_adjust_cfa_offset WORD
    pop SCRATCH0
    .cfi_adjust_cfa_offset -WORD
#else
    load_return_address SCRATCH0
#endif
    call_to leaf
    pop_preserved
    ret
  end_function \name
.endm

fetches_address of_next_instruction, 0
fetches_address of_data, 8

function main
  enter_frame
  call_to of_next_instruction
  call_to of_data
  return_success
end_function main
