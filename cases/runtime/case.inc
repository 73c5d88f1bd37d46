// What any case in assembly may use. With these macros and those of <arch>/arch.inc, one source
// serves every architecture; see docs/cases.md.

// Without this the linker names a temporary file in the symbol table.
.file __BASE_FILE__

// Declares the chain at the next instruction.
#define EXPECT_CHAIN(names) \
  7701: .pushsection .unwindcheck.chains, "", %progbits; .dc.a 7701b; .asciz names; .popsection

// `cfi offset, x` is `.cfi_offset x` in a function that has a table, and nothing in one that has none.
.macro cfi directive, operands:vararg
  .if .Lhas_table
    .cfi_\directive \operands
  .endif
.endm

.macro function name, table=1
  .set .Lhas_table, \table
  .text
  .balign 4
  .globl \name
  .type \name, %function
\name:
  cfi startproc
.endm

.macro end_function name
  cfi endproc
  .size \name, . - \name
.endm

.macro buffer name, size
  .local \name
  .comm \name, \size, 16
.endm

#include "arch.inc"

// Saves every preserved register on the stack, with no frame record, and aligns it for a call.
.macro push_preserved
  add_constant SP, -PRESERVED_AREA
  cfi adjust_cfa_offset, PRESERVED_AREA
  .set .Lslot, 0
  .irp register, PRESERVED_REGISTERS
    store \register, SP, .Lslot
    cfi rel_offset, \register, .Lslot
    .set .Lslot, .Lslot + WORD
  .endr
.endm

.macro pop_preserved
  .set .Lslot, 0
  .irp register, PRESERVED_REGISTERS
    load \register, SP, .Lslot
    cfi restore, \register
    .set .Lslot, .Lslot + WORD
  .endr
  add_constant SP, PRESERVED_AREA
  cfi adjust_cfa_offset, -PRESERVED_AREA
.endm

// Gives the preserved registers the values first, first + 1 and so on.
.macro fill_preserved first
  .set .Lvalue, \first
  .irp register, PRESERVED_REGISTERS
    load_constant \register, .Lvalue
    .set .Lvalue, .Lvalue + 1
  .endr
.endm

// Rules that the assembler has no directive for. Offsets are a two-byte SLEB128, from 0 to 8191.

// DW_CFA_def_cfa_expression: DW_OP_breg<sp> offset, DW_OP_deref
.macro cfa_is_stored_at offset
  .cfi_escape 0x0f, 4, 0x70 + DWARF_SP, ((\offset) & 0x7f) | 0x80, (\offset) >> 7, 0x06
.endm

// DW_CFA_expression: DW_OP_breg<sp> offset, for DWARF columns in consecutive words.
.macro columns_are_stored_at offset, columns:vararg
  .set .Lslot, \offset
  .irp column, \columns
    .cfi_escape 0x10, \column, 3, 0x70 + DWARF_SP, (.Lslot & 0x7f) | 0x80, .Lslot >> 7
    .set .Lslot, .Lslot + WORD
  .endr
.endm
