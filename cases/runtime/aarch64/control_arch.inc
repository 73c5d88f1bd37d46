#define RETURN_SLOT 0
#define CALL_SIZE 4
// The least by which SP can move.
#define STACK_STEP 16

// In the order of their DWARF columns. x30 is the return column, and has cases of its own.
#define GENERAL_REGISTERS \
  x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x18, x19, x20, x21, x22, \
  x23, x24, x25, x26, x27, x28, x29, sp
#define GENERAL_REGISTER_COUNT 31
// From SP at the entry of a handler.
#define SAVED_PC_OFFSET (128 + 176 + 8 + 32 * WORD)

// Reads fault_page, and changes no general register.
.macro fault
  ldr xzr, fault_page
.endm

.macro call_register target
  blr \target
.endm

// At a function's entry: leaves the only copy of the return address in a register.
.macro take_return_address to
  mov \to, x30
  cfi register, x30, \to
  mov x30, 0
.endm

.macro return_through from
  mov x30, \from
  cfi restore, x30
  ret
.endm

// Calls a C function with constants or addresses. Needs enter_frame.
.macro call_with name, first=0, second=0, third=0, fourth=0
  ldr x0, =\first
  ldr x1, =\second
  ldr x2, =\third
  ldr x3, =\fourth
  bl \name
.endm

.macro map_anonymous address, size, access, flags
  mov x0, \address
  mov x1, \size
  mov x2, \access
  mov x3, \flags
  mov x4, -1
  mov x5, 0
  mov x8, __NR_mmap
  svc 0
.endm

// The trampolines of a handler without SA_SIGINFO.
#define CLASSIC_RETURN signal_return
#define BARE_CLASSIC_RETURN bare_signal_return
