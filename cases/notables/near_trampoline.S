// Code with a frame record and no table that has half the bytes of a signal trampoline: its number with no
// system call, or a system call with another number.
//
// @runtime freestanding
#include "control.inc"

#if defined(__aarch64__)
#define NUMBER x8
#define SYSTEM_CALL svc 0
#elif defined(__x86_64__)
#define NUMBER %rax
#define SYSTEM_CALL syscall
#else
#define NUMBER %eax
#define SYSTEM_CALL int $0x80
#endif

.macro resembles_trampoline name, number, calls, pops=0
  function \name, table=0
    enter_frame
    .if \pops
      pop NUMBER
    .endif
    load_constant NUMBER, \number
    .if \calls
      SYSTEM_CALL
    .else
      nop
      nop
    .endif
    leave_frame
    ret
  end_function \name
.endm

resembles_trampoline no_system_call, __NR_rt_sigreturn, 0
resembles_trampoline other_number, __NR_sched_yield, 1
#ifdef __NR_sigreturn
resembles_trampoline classic_no_system_call, __NR_sigreturn, 0, pops=1
resembles_trampoline classic_other_number, __NR_sched_yield, 1, pops=1
#endif

function main
  enter_frame
  call_to no_system_call
  call_to other_number
#ifdef __NR_sigreturn
  call_to classic_no_system_call
  call_to classic_other_number
#endif
  return_success
end_function main
