// The part of control_arch.inc that x86_64 and i686 share.

#define RETURN_SLOT WORD
#define CALL_SIZE 5
// The least by which SP can move.
#define STACK_STEP WORD

// Reads fault_page, and changes no general register.
.macro fault
  cmpb $0, fault_page
.endm

.macro call_register target
  call *\target
.endm

// At a function's entry: leaves the only copy of the return address in a register.
.macro take_return_address to
  pop \to
  cfi adjust_cfa_offset, -WORD
  cfi register, RETURN_COLUMN, \to
.endm

.macro return_through from
  push \from
  cfi adjust_cfa_offset, WORD
  cfi offset, RETURN_COLUMN, -WORD
  ret
.endm
