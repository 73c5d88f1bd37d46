// Code with a frame record and no table that has two of the three marks of a PLT entry: `jmp *slot`, `push`
// six bytes on and `jmp` five bytes after that.
//
// @runtime freestanding
// @archs x86_64
#include "control.inc"

.macro resembles_plt name, first, second, third
  function \name, table=0
    enter_frame
    .if \first
      jmp *\name\()_slot(%rip)
    .else
      .nops 6
    .endif
    .if \second
      push $0x100
    .else
      .nops 5
    .endif
    .if \third
      {disp32} jmp 1f
    .else
      .nops 5
    .endif
1:
    leave_frame
    ret
  end_function \name

  .section .rodata
\name\()_slot:
  .quad 1b
.endm

resembles_plt no_indirect_jump, 0, 1, 1
resembles_plt no_push, 1, 0, 1
resembles_plt no_last_jump, 1, 1, 0

function main
  enter_frame
  call_to no_indirect_jump
  call_to no_push
  call_to no_last_jump
  return_success
end_function main
