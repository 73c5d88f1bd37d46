// Signed return addresses that no toggle announces: the state is set by a value expression, or there is no
// table at all.
//
// @runtime freestanding
// @archs aarch64
#include "control.inc"

// DW_CFA_val_expression RA_SIGN_STATE: DW_OP_lit<state>
.macro sign_state state
  .if .Lhas_table
    .cfi_escape 0x16, 34, 1, 0x30 + \state
  .endif
.endm

function leaf
  EXPECT_CHAIN("leaf ? main _start")
  ret
end_function leaf

.macro signs name, table
  function \name, \table
    paciasp
    sign_state 1
    enter_frame
    bl leaf
    leave_frame
    autiasp
    sign_state 0
    ret
  end_function \name
.endm

signs by_expression, 1
signs with_no_table, 0

function main
  enter_frame
  bl by_expression
  bl with_no_table
  return_success
end_function main
