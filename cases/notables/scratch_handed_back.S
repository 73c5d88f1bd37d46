// A helper with no table hands back a scratch register, as profiling stubs do, and its caller keeps a preserved
// register there. After a guess that register is unknown; the helper's own value would mislead.
//
// @runtime freestanding
#include "control.inc"

#if defined(__aarch64__)
#define KEPT x19
#elif defined(__x86_64__)
#define KEPT %rbx
#else
#define KEPT %ebx
#endif

.macro kept_in name, holder
  function \name\()_helper, table=0
    enter_bare_frame
    add_constant SP, -16
    store \holder, SP, 0
    load_constant \holder, 0x400
    load \holder, SP, 0
    leave_frame
    ret
  end_function \name\()_helper

  function \name
    enter_frame
    move \holder, KEPT
    .cfi_register KEPT, \holder
    load_constant KEPT, 0x500
    call_to \name\()_helper
    move KEPT, \holder
    .cfi_restore KEPT
    leave_frame
    ret
  end_function \name
.endm

kept_in in_result, RESULT
kept_in in_scratch, SCRATCH0

function main
  enter_frame
  call_to in_result
  call_to in_scratch
  return_success
end_function main
