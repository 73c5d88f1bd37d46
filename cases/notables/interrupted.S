// Faults in code with no table, so the guess starts from the registers of a signal frame; and a handler that
// has no table itself.
//
// @runtime freestanding
#include "control.inc"

function bare_leaf, table=0
  nop
  fault
  ret
end_function bare_leaf

function with_record, table=0
  enter_bare_frame
  fault
  leave_frame
  ret
end_function with_record

function described
  enter_frame
  nop
  fault
  leave_frame
  ret
end_function described

function bare_handler, table=0
  enter_frame
  call_with open_page, fault_page
  return_success
end_function bare_handler

function main
  enter_frame
  handle_faults
  call_with_fault bare_leaf
  call_with_fault with_record
  handle_faults bare_signal_return
  call_with_fault with_record
  handle_faults handler=bare_handler
  call_with_fault described
  return_success
end_function main
