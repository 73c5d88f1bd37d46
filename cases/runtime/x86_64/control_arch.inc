#include "x86_control.inc"

// In the order of their DWARF columns.
#define GENERAL_REGISTERS \
  %rax, %rdx, %rcx, %rbx, %rsi, %rdi, %rbp, %rsp, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
#define GENERAL_REGISTER_COUNT 16
// From SP at the entry of a handler with SA_SIGINFO.
#define SAVED_PC_OFFSET (WORD + 40 + 16 * WORD)

// Calls a C function with constants or addresses. Needs enter_frame.
.macro call_with name, first=0, second=0, third=0, fourth=0
  mov $(\first), %edi
  mov $(\second), %esi
  mov $(\third), %edx
  mov $(\fourth), %ecx
  call \name
.endm

.macro map_anonymous address, size, access, flags
  mov $(\address), %edi
  mov $(\size), %esi
  mov $(\access), %edx
  mov $(\flags), %r10d
  mov $-1, %r8
  mov $0, %r9d
  mov $__NR_mmap, %eax
  syscall
.endm

// The trampolines of a handler without SA_SIGINFO.
#define CLASSIC_RETURN signal_return
#define BARE_CLASSIC_RETURN bare_signal_return
