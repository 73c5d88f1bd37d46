// Generated code that is replaced by other code at the same address: a leaf, a function with a frame record,
// and one without. What an unwinder learnt of one does not hold for the next.
//
// @runtime freestanding
#include "control.inc"

.macro piece name
  .balign WORD
\name:
.endm

  .section .rodata
  .set .Lhas_table, 0
piece leaf_code
  nop
  ret
piece record_code
  enter_frame
  call_register RESULT
  leave_frame
  ret
piece frameless_code
  push_preserved
  call_register RESULT
  pop_preserved
  ret
piece code_end

function helper
  EXPECT_CHAIN("helper ? main _start")
  ret
end_function helper

.macro run start, end
  call_with generate_code, \start, \end
  load_address RESULT, helper
  load_constant SCRATCH0, CODE_PAGE
  call_register SCRATCH0
.endm

function main
  enter_frame
  run leaf_code, record_code
  run record_code, frameless_code
  run frameless_code, code_end
  return_success
end_function main
