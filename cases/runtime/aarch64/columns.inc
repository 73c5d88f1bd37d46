// Registers by their DWARF columns, and what else tables.inc needs to know.

#define REGISTERS_BY_COLUMN \
  x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x18, x19, x20, x21, x22, \
  x23, x24, x25, x26, x27, x28, x29, x30, sp
#define PRESERVED_COLUMNS 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
#define SCRATCH_COLUMNS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 30
#define DWARF_PC 32
#define DWARF_RETURN 30
#define DWARF_SCRATCH0 9
#define DWARF_SCRATCH1 10
#define KEPT0 19
#define KEPT1 20
#define KEPT2 28
// What a call pushes, and the length of an add_constant to SP of less than 128.
#define CALL_BYTES 0
#define ADD_LENGTH 4

.macro load_word to, value
  ldr \to, =(\value)
.endm

.macro subtract_from_sp register
  sub \register, sp, \register
.endm
