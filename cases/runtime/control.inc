// What a case in assembly needs to take signals and to run generated code.
#define __ASSEMBLY__
#include <linux/mman.h>
#include <asm-generic/signal-defs.h>
#include <asm/signal.h>

#include "case.inc"
#include "control_arch.inc"

// Where map_code_page puts its page.
#define CODE_PAGE 0x20000000
#define CODE_PAGE_SIZE 4096

// From here on, `fault` raises SIGSEGV once after each call_with_fault. Needs enter_frame.
.macro handle_faults trampoline=signal_return, flags=SA_SIGINFO, handler=open_fault_page
  call_with install_handler, SIGSEGV, \handler, \flags, \trampoline
.endm

.macro call_with_fault name
  call_to close_fault_page
  call_to \name
.endm

// Ends a main that began with enter_frame.
.macro return_success
  load_constant RESULT, 0
  leave_frame
  ret
.endm

// Like enter_frame, but leaves SP at the record, whatever the alignment.
.macro enter_bare_frame
  enter_frame
  .if 2 * WORD < 16
    move SP, FP
  .endif
.endm

// Moves SP in a function whose CFA is based on it.
.macro grow_stack bytes
  add_constant SP, -(\bytes)
  cfi adjust_cfa_offset, \bytes
.endm

// A caller that can be unwound only with the right SP, and whose preserved registers are distinct.
.macro sp_based_caller name, callee
  function \name
    push_preserved
    fill_preserved 0x300
    call_to \callee
    pop_preserved
    ret
  end_function \name
.endm

// A caller that can be unwound only with the right frame pointer, or with no table, only by its record.
.macro fp_based_caller name, callee, table=1
  function \name, \table
    enter_frame
    add_constant SP, -32
    call_to \callee
    leave_frame
    ret
  end_function \name
.endm

// A call whose return address is the first byte of the next function, with no padding between.
.macro call_at_end name
  .balign 4
  .rept -CALL_SIZE & 3
    nop
  .endr
  call_to \name
.endm
