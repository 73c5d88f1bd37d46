// A handler may overwrite the words where its arguments are. An unwinder that tells i686's two signal frames
// apart by whether those words point into the frame meets each of its bounds here.
//
// @runtime freestanding
// @archs i686
#include "control.inc"

// From the handler's CFA, which is in %ebx.
#define SECOND_ARGUMENT 4
#define THIRD_ARGUMENT 8
#define UCONTEXT (12 + 128)
// The part of a ucontext_t that ends with eip.
#define REGISTER_WORDS 20

.macro point argument, offset
  lea \offset(%ebx), %eax
  mov %eax, \argument(%ebx)
.endm

.macro copy_registers from, to
  lea \from, %esi
  lea \to, %edi
  mov $REGISTER_WORDS, %ecx
  rep movsl
.endm

.macro begin_handler name
  function \name
    push_preserved
    lea PRESERVED_AREA + WORD(%esp), %ebx
    mov SECOND_ARGUMENT(%ebx), %edx
    mov THIRD_ARGUMENT(%ebx), %ebp
.endm

.macro end_handler name
    mov %edx, SECOND_ARGUMENT(%ebx)
    mov %ebp, THIRD_ARGUMENT(%ebx)
    pop_preserved
    jmp open_fault_page
  end_function \name
.endm

// In this frame the two words are the saved gs and fs. One of them is always just out of bounds.
begin_handler classic_handler
  point THIRD_ARGUMENT, 128
  point SECOND_ARGUMENT, -1
  point SECOND_ARGUMENT, 257
  point THIRD_ARGUMENT, -1
  point SECOND_ARGUMENT, 128
  point THIRD_ARGUMENT, 257
end_handler classic_handler

buffer displaced, (REGISTER_WORDS * WORD)

// Both words stay just within bounds, and the third leads to a copy of the registers.
begin_handler siginfo_handler
  point SECOND_ARGUMENT, 0
  point SECOND_ARGUMENT, 256
  copy_registers 256(%ebx), displaced
  copy_registers UCONTEXT(%ebx), 256(%ebx)
  point THIRD_ARGUMENT, 256
  point THIRD_ARGUMENT, UCONTEXT
  copy_registers displaced, 256(%ebx)
  // All but the first three words, which are the arguments.
  lea UCONTEXT + 12(%ebx), %esi
  lea 12(%ebx), %edi
  mov $REGISTER_WORDS - 3, %ecx
  rep movsl
  point THIRD_ARGUMENT, 0
end_handler siginfo_handler

function interrupted
  nop
  fault
  ret
end_function interrupted

function main
  enter_frame
  handle_faults bare_classic_signal_return, 0, classic_handler
  call_with_fault interrupted
  handle_faults bare_signal_return, SA_SIGINFO, siginfo_handler
  call_with_fault interrupted
  return_success
end_function main
