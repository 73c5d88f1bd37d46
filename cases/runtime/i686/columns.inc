// Registers by their DWARF columns, and what else tables.inc needs to know.

#define REGISTERS_BY_COLUMN %eax, %ecx, %edx, %ebx, %esp, %ebp, %esi, %edi
#define PRESERVED_COLUMNS 3, 5, 6, 7
#define SCRATCH_COLUMNS 0, 1, 2
#define DWARF_PC 8
#define DWARF_RETURN 8
#define DWARF_SCRATCH0 1
#define DWARF_SCRATCH1 2
#define KEPT0 3
#define KEPT1 6
#define KEPT2 7
// What a call pushes, and the length of an add_constant to SP of less than 128.
#define CALL_BYTES 4
#define ADD_LENGTH 3

.macro load_word to, value
  mov $(\value), \to
.endm

.macro subtract_from_sp register
  neg \register
  add SP, \register
.endm
