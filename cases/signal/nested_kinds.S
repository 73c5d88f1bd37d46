// One chain through three signal frames of different kinds. What an unwinder learnt from one must not
// stick to the next.
//
// @runtime freestanding
#include "control.inc"

.macro faults_again name, trampoline, flags, handler
  function \name
    enter_frame
    handle_faults \trampoline, (\flags | SA_NODEFER), \handler
    nop
    fault
    return_success
  end_function \name
.endm

function last_handler
  enter_frame
  EXPECT_CHAIN("last_handler ? second_handler ? first_handler ? interrupted main _start")
  call_with open_page, fault_page
  return_success
end_function last_handler

faults_again second_handler, signal_return, SA_SIGINFO, last_handler
faults_again first_handler, BARE_CLASSIC_RETURN, 0, second_handler
faults_again interrupted, bare_signal_return, SA_SIGINFO, first_handler

function main
  enter_frame
  call_with_fault interrupted
  return_success
end_function main
