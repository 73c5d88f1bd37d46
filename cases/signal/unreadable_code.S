// Control reaches a page that cannot be read, and goes on once the handler has opened it. After a call the
// caller is where the call left it; after a jump out of a function's body, only the frame record has it.
//
// @runtime freestanding
#include "control.inc"

#define ACCESS (PROT_READ | PROT_EXEC)

  .section .rodata
  .set .Lhas_table, 0
  .balign WORD
code:
  ret
  .balign WORD
code_that_leaves:
  leave_frame
  ret
  .balign WORD
code_end:

function handler
  enter_frame
  call_with system_call, __NR_mprotect, CODE_PAGE, CODE_PAGE_SIZE, ACCESS
  return_success
end_function handler

.macro calls_wildly name, frame_pointer
  function \name
    push_preserved
    load_constant FP, \frame_pointer
    load_constant SCRATCH0, CODE_PAGE
    call_register SCRATCH0
    pop_preserved
    ret
  end_function \name
.endm

calls_wildly with_no_frame_pointer, 0
calls_wildly with_a_number_for_frame_pointer, 0x300

function with_frame_record
  enter_frame
  load_constant SCRATCH0, CODE_PAGE
  call_register SCRATCH0
  leave_frame
  ret
end_function with_frame_record

// The top of its stack holds no address.
function jumps_wildly
  enter_frame
  add_constant SP, -16
  load_constant SCRATCH0, 0x1230
  store SCRATCH0, SP, 0
  load_constant SCRATCH0, CODE_PAGE
  add_constant SCRATCH0, WORD
  jump_to_register SCRATCH0
end_function jumps_wildly

function main
  enter_frame
  call_with generate_code, code, code_end
  handle_faults handler=handler
  .irp name, with_no_frame_pointer, with_a_number_for_frame_pointer, with_frame_record, jumps_wildly
    call_with close_page, CODE_PAGE
    call_to \name
  .endr
  return_success
end_function main
