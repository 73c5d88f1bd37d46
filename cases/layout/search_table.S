// Search tables of 1, 2, 3, 4 and 13 entries, every one in use from its first byte to its last. The
// functions touch, and lie in the reverse order of their FDEs.
//
// @runtime freestanding
// @variant 1 -DENTRIES=1
// @variant 2 -DENTRIES=2
// @variant 3 -DENTRIES=3
// @variant 4-pie -DENTRIES=4
#include "calls.inc"

#ifndef ENTRIES
#define ENTRIES 13
#endif

#if ENTRIES == 1
// The outermost frame ends a chain with or without a table, so the one FDE covers its callee too.
begin _start
  .cfi_remember_state
  .cfi_undefined RETURN_COLUMN
  call_to inner
  exit_process RESULT
  .cfi_restore_state
  .size _start, . - _start
  .type inner, %function
inner:
  open_frame
  EXPECT_CHAIN("inner _start")
  load_constant RESULT, 0
  close_frame
  ret
end_function inner
#else
.macro link number, next
  .text ENTRIES - \number
  .if \next < ENTRIES
    caller link\number, link\next
  .else
    caller link\number
  .endif
.endm

// In the middle of the table where there is one, so that the first and last entries matter.
.text (ENTRIES + 1) / 2
entry_point link1

.altmacro
.set .Lnumber, 1
.macro next_link number, next
  .noaltmacro
  link \number, \next
  .altmacro
.endm
.rept ENTRIES - 1
  next_link %.Lnumber, %(.Lnumber + 1)
  .set .Lnumber, .Lnumber + 1
.endr
#endif
