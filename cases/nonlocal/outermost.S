// The ways in which an outermost frame says, or fails to say, that it has no caller. Each of these functions
// is the outermost in turn.
//
// @runtime freestanding
#include "control.inc"

function leaf
  ret
end_function leaf

fp_based_caller work, leaf

function _start
  .cfi_undefined RETURN_COLUMN
  load_constant FP, 0
  call_to work
  // The functions below find zeros wherever they look.
  load_constant SCRATCH0, 0
  add_constant SP, -32
  store SCRATCH0, SP, 0
  store SCRATCH0, SP, WORD
  jump_to zero_return_address
end_function _start

function zero_return_address
  .cfi_def_cfa SP, 16
  .cfi_rel_offset RETURN_COLUMN, 0
  EXPECT_CHAIN("zero_return_address")
  call_to work
  jump_to zero_frame_pointer
end_function zero_return_address

function zero_frame_pointer, table=0
  call_to work
  // Nor may a link register name a caller.
  plant_return_address SCRATCH0
  move FP, SP
  jump_to zero_record
end_function zero_frame_pointer

function zero_record, table=0
  call_to work
  load_address SCRATCH0, .Lstale
  store SCRATCH0, SP, 0
  store SCRATCH0, SP, WORD
  jump_to marked_with_stale_record
end_function zero_record

// The table ends the chain, though the frame pointer would lead on.
function marked_with_stale_record
  .cfi_undefined RETURN_COLUMN
  call_to work
  jump_to undefined_frame_pointer
end_function marked_with_stale_record

// The x86_64 ABI marks the outermost frame by its frame pointer alone.
function undefined_frame_pointer
  .cfi_undefined FP
  call_to work
  load_constant FP, 0
  jump_to unmarked
end_function undefined_frame_pointer

// An ordinary table: a stale word passes for the return address, and a link register for the frame itself.
function unmarked
  call_to work
  EXPECT_CHAIN("unmarked")
  load_constant RESULT, 0
  exit_process RESULT
end_function unmarked

function stale
  .cfi_undefined RETURN_COLUMN
  nop
.Lstale:
  ret
end_function stale
