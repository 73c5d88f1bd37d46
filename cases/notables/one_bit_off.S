// Code with a frame record and no table that is one bit away from what an unwinder looks for: a PLT entry on
// x86_64, a signal trampoline on i686.
//
// @runtime freestanding
// @archs i686 x86_64
#include "control.inc"

function lookalike, table=0
  enter_frame
#ifdef __x86_64__
  jmp *slot(%rip)
  // The opcode of `push` is 0x68 and this one's 0x69. The constant ends in that of `jmp`.
  imul $0xe9000000, %eax, %eax
.Ltarget:
#else
  mov $(__NR_rt_sigreturn + (1 << 24)), %eax
  int $0x80
#endif
  leave_frame
  ret
end_function lookalike

#ifdef __x86_64__
  .section .rodata
slot:
  .quad .Ltarget
#endif

function main
  enter_frame
  call_to lookalike
  return_success
end_function main
