#include "x86_control.inc"

// In the order of their DWARF columns.
#define GENERAL_REGISTERS %eax, %ecx, %edx, %ebx, %esp, %ebp, %esi, %edi
#define GENERAL_REGISTER_COUNT 8
// From SP at the entry of a handler with SA_SIGINFO.
#define SAVED_PC_OFFSET (WORD + 12 + 128 + 20 + 14 * WORD)

// Calls a C function with constants or addresses. Needs enter_frame.
.macro call_with name, first=0, second=0, third=0, fourth=0
  push $(\fourth)
  push $(\third)
  push $(\second)
  push $(\first)
  call \name
  add $16, %esp
.endm

.macro map_anonymous address, size, access, flags
  mov $(\address), %ebx
  mov $(\size), %ecx
  mov $(\access), %edx
  mov $(\flags), %esi
  mov $-1, %edi
  mov $0, %ebp
  mov $__NR_mmap2, %eax
  int $0x80
.endm

// The trampolines of a handler without SA_SIGINFO.
#define CLASSIC_RETURN classic_signal_return
#define BARE_CLASSIC_RETURN bare_classic_signal_return
