// Registers by their DWARF columns, and what else tables.inc needs to know.

#define REGISTERS_BY_COLUMN \
  %rax, %rdx, %rcx, %rbx, %rsi, %rdi, %rbp, %rsp, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
#define PRESERVED_COLUMNS 3, 6, 12, 13, 14, 15
#define SCRATCH_COLUMNS 0, 1, 2, 4, 5, 8, 9, 10, 11
#define DWARF_PC 16
#define DWARF_RETURN 16
#define DWARF_SCRATCH0 2
#define DWARF_SCRATCH1 1
#define KEPT0 3
#define KEPT1 12
#define KEPT2 15
// What a call pushes, and the length of an add_constant to SP of less than 128.
#define CALL_BYTES 8
#define ADD_LENGTH 4

.macro load_word to, value
  movabs $(\value), \to
.endm

.macro subtract_from_sp register
  neg \register
  add SP, \register
.endm
