// Functions for the cases of this family. They keep no frame record and touch their neighbours, and
// each has a frame of another size: neither a guess nor a neighbour's table gets through them.
#include "case.inc"

.set .Lhas_table, 1
.set .Lserial, 0

// Like `function`, but with no padding, and in whatever section is current.
.macro begin name
  .globl \name
  .hidden \name
  .type \name, %function
\name:
  .cfi_startproc
.endm

.macro open_frame
  .set .Lserial, .Lserial + 1
  push_preserved
  add_constant SP, (-16 * .Lserial)
  .cfi_adjust_cfa_offset 16 * .Lserial
  fill_preserved (0x100 * .Lserial)
.endm

.macro close_frame
  add_constant SP, (16 * .Lserial)
  .cfi_adjust_cfa_offset -16 * .Lserial
  pop_preserved
.endm

// A function that calls each of `callees` and returns 0.
.macro caller name, callees:vararg
  begin \name
  open_frame
  .ifnb \callees
    .irp callee, \callees
      call_to \callee
    .endr
  .endif
  load_constant RESULT, 0
  close_frame
  ret
  end_function \name
.endm

// The innermost function, which declares its chain.
#define INNERMOST(name, chain) \
  begin name; open_frame; EXPECT_CHAIN(chain); load_constant RESULT, 0; close_frame; ret; end_function name

// In place of the runtime's _start, for a case that must own every table entry.
.macro entry_point first
  begin _start
  .cfi_undefined RETURN_COLUMN
  load_constant FP, 0
  call_to \first
  exit_process RESULT
  end_function _start
.endm

// An ordinary chain, for a case that is all in how it is linked.
.macro plain_chain
  .text
  INNERMOST(inner, "inner outer main _start")
  caller outer, inner
  caller main, outer
.endm
