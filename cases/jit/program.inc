// The program around a piece of generated code. Every function in it keeps a frame record.
#include "control.inc"

// What a BPF program preserves besides the frame pointer.
#if defined(__x86_64__)
#define BPF_SAVED %rbx, %r13, %r14, %r15
#elif defined(__i386__)
#define BPF_SAVED %ebx, %esi, %edi
#else
#define BPF_SAVED x19, x20, x21, x22
#endif
#define BPF_STACK 64

// Runs `operation register, base, offset` over BPF_SAVED in consecutive words.
.macro for_each_saved operation, base
  .set .Loffset, 0
  .irp register, BPF_SAVED
    \operation \register, \base, .Loffset
    .set .Loffset, .Loffset + WORD
  .endr
.endm

.macro begin_generated_code
  .section .rodata
  .set .Lhas_table, 0
  .balign WORD
code:
.endm

// The code gets the address of `helper` in RESULT.
.macro call_helper
  .irp register, BPF_SAVED
    load_constant \register, 0x200
  .endr
  call_register RESULT
.endm

.macro end_generated_code
  .balign WORD
code_end:

  function helper
    enter_frame
    EXPECT_CHAIN("helper ? run main _start")
    nop
    leave_frame
    ret
  end_function helper

  function run
    enter_frame
    load_address RESULT, helper
    load_constant SCRATCH0, CODE_PAGE
    call_register SCRATCH0
    leave_frame
    ret
  end_function run

  function main
    enter_frame
    call_with generate_code, code, code_end
    call_to run
    return_success
  end_function main
.endm
