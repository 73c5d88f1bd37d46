// A PLT entry with no table, which unwinders know by its bytes. Its callers depend on SP or on the frame
// pointer.
//
// @runtime freestanding
#include "control.inc"

  .section .rodata
  .balign WORD
bound_slot:
  .dc.a target
lazy_slot:
  .dc.a .Lbind

function target
  EXPECT_CHAIN("target ? main _start")
  ret
end_function target

#ifdef __aarch64__
.macro plt_entry slot
  adrp x16, \slot
  ldr x17, [x16, :lo12:\slot]
  add x16, x16, :lo12:\slot
  br x17
.endm
#else
// jmp *slot; push $index; jmp resolver
.macro plt_entry slot
#ifdef __x86_64__
  jmp *\slot(%rip)
#else
  jmp *\slot
#endif
  push $0x100
  {disp32} jmp resolver
.endm
#endif

function bound, table=0
  plt_entry bound_slot
end_function bound

function lazy, table=0
  plt_entry lazy_slot
end_function lazy

function resolver, table=0
#ifdef __aarch64__
  .set .Lbind, resolver
#else
  .set .Lbind, lazy + 6
  add_constant SP, WORD
#endif
  jump_to target
end_function resolver

sp_based_caller by_sp, bound
fp_based_caller by_fp, bound
fp_based_caller binding, lazy

function main
  enter_frame
  call_to by_sp
  call_to by_fp
  call_to binding
  return_success
end_function main
