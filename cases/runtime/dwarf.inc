// Call frame instructions and operators as macros that append their bytes to the table; see tables.inc.

#ifndef EH_FRAME_SECTION
#define EH_FRAME_SECTION .eh_frame
#endif
#ifndef TABLE_SECTION
#define TABLE_SECTION EH_FRAME_SECTION, "a", %progbits
#define IS_EH_FRAME 1
#else
#define IS_EH_FRAME 0
#endif

#define IN_TABLE(...) .pushsection TABLE_SECTION; __VA_ARGS__; .popsection

.macro emit directive, value
  // The assembler takes some negative constants, such as quotients, for huge ones, unless they come late.
  .ifc \directive, sleb128
    IN_TABLE(.sleb128 .Lnumber\@; .set .Lnumber\@, \value)
  .else
    .ifnb \directive
      IN_TABLE(.\directive \value)
    .endif
  .endif
.endm

// Defines the macro `name`, whose operands are written with the directives `first` and `second`.
.macro opcode name, code, first, second
  .macro \name one, other
    emit byte, \code
    emit \first, \one
    emit \second, \other
  .endm
.endm

// The same where the first operand is a part of the opcode.
.macro opcode_range name, code, second
  .macro \name one, other
    emit byte, (\code + \one)
    emit \second, \other
  .endm
.endm

opcode_range DW_CFA_advance_loc, 0x40
opcode_range DW_CFA_offset, 0x80, uleb128
opcode_range DW_CFA_restore, 0xc0
opcode DW_CFA_nop, 0x00
opcode DW_CFA_set_loc, 0x01
opcode DW_CFA_advance_loc1, 0x02, byte
opcode DW_CFA_advance_loc2, 0x03, 2byte
opcode DW_CFA_advance_loc4, 0x04, 4byte
opcode DW_CFA_offset_extended, 0x05, uleb128, uleb128
opcode DW_CFA_restore_extended, 0x06, uleb128
opcode DW_CFA_undefined, 0x07, uleb128
opcode DW_CFA_same_value, 0x08, uleb128
opcode DW_CFA_register, 0x09, uleb128, uleb128
opcode DW_CFA_remember_state, 0x0a
opcode DW_CFA_restore_state, 0x0b
opcode DW_CFA_def_cfa, 0x0c, uleb128, uleb128
opcode DW_CFA_def_cfa_register, 0x0d, uleb128
opcode DW_CFA_def_cfa_offset, 0x0e, uleb128
opcode DW_CFA_def_cfa_expression, 0x0f
opcode DW_CFA_expression, 0x10, uleb128
opcode DW_CFA_offset_extended_sf, 0x11, uleb128, sleb128
opcode DW_CFA_def_cfa_sf, 0x12, uleb128, sleb128
opcode DW_CFA_def_cfa_offset_sf, 0x13, sleb128
opcode DW_CFA_val_offset, 0x14, uleb128, uleb128
opcode DW_CFA_val_offset_sf, 0x15, uleb128, sleb128
opcode DW_CFA_val_expression, 0x16, uleb128
opcode DW_CFA_GNU_args_size, 0x2e, uleb128
opcode DW_CFA_GNU_negative_offset_extended, 0x2f, uleb128, uleb128

// The expression that follows one of the three instructions that take one.
#define BLOCK(...) emit uleb128, (7712f - 7711f); IN_TABLE(7711:); __VA_ARGS__; IN_TABLE(7712:)

opcode_range DW_OP_lit, 0x30
opcode_range DW_OP_breg, 0x70, sleb128
opcode DW_OP_addr, 0x03, dc.a
opcode DW_OP_deref, 0x06
opcode DW_OP_const1u, 0x08, byte
opcode DW_OP_const1s, 0x09, byte
opcode DW_OP_const2u, 0x0a, 2byte
opcode DW_OP_const2s, 0x0b, 2byte
opcode DW_OP_const4u, 0x0c, 4byte
opcode DW_OP_const4s, 0x0d, 4byte
opcode DW_OP_const8u, 0x0e, 8byte
opcode DW_OP_const8s, 0x0f, 8byte
opcode DW_OP_constu, 0x10, uleb128
opcode DW_OP_consts, 0x11, sleb128
opcode DW_OP_dup, 0x12
opcode DW_OP_drop, 0x13
opcode DW_OP_over, 0x14
opcode DW_OP_pick, 0x15, byte
opcode DW_OP_swap, 0x16
opcode DW_OP_rot, 0x17
opcode DW_OP_xderef, 0x18
opcode DW_OP_abs, 0x19
opcode DW_OP_and, 0x1a
opcode DW_OP_div, 0x1b
opcode DW_OP_minus, 0x1c
opcode DW_OP_mod, 0x1d
opcode DW_OP_mul, 0x1e
opcode DW_OP_neg, 0x1f
opcode DW_OP_not, 0x20
opcode DW_OP_or, 0x21
opcode DW_OP_plus, 0x22
opcode DW_OP_plus_uconst, 0x23, uleb128
opcode DW_OP_shl, 0x24
opcode DW_OP_shr, 0x25
opcode DW_OP_shra, 0x26
opcode DW_OP_xor, 0x27
opcode DW_OP_bra, 0x28, 2byte
opcode DW_OP_eq, 0x29
opcode DW_OP_ge, 0x2a
opcode DW_OP_gt, 0x2b
opcode DW_OP_le, 0x2c
opcode DW_OP_lt, 0x2d
opcode DW_OP_ne, 0x2e
opcode DW_OP_skip, 0x2f, 2byte
opcode DW_OP_bregx, 0x92, uleb128, sleb128
opcode DW_OP_deref_size, 0x94, byte
opcode DW_OP_xderef_size, 0x95, byte
opcode DW_OP_nop, 0x96
opcode DW_OP_GNU_encoded_addr, 0xf1, byte

// A pointer's encoding is the sum of a format, a base and perhaps `indirect`.
.set absptr, 0x00
.set uleb128, 0x01
.set udata2, 0x02
.set udata4, 0x03
.set udata8, 0x04
.set sleb128, 0x09
.set sdata2, 0x0a
.set sdata4, 0x0b
.set sdata8, 0x0c
.set pcrel, 0x10
.set textrel, 0x20
.set datarel, 0x30
.set funcrel, 0x40
.set aligned, 0x50
.set indirect, 0x80
.set omit, 0xff

// Most encodings have no relocation, so a case that uses them tells the linker and this file the same
// addresses.
#ifdef TEXT_ADDRESS
#define TEXT(label) (label - _start + TEXT_ADDRESS)
#define TABLE(label) (label - .Ltable + TABLE_ADDRESS)
#else
#define TEXT(label) label
#define TABLE(label) label
#endif
IN_TABLE(.Ltable:)

.macro in_format encoding, value
  .set .Lformat, (\encoding) & 0x0f
  .if .Lformat == absptr
    emit dc.a, \value
  .elseif .Lformat == uleb128
    emit uleb128, \value
  .elseif .Lformat == sleb128
    emit sleb128, \value
  .elseif .Lformat == udata2 || .Lformat == sdata2
    emit 2byte, \value
  .elseif .Lformat == udata4 || .Lformat == sdata4
    emit 4byte, \value
  .else
    emit 8byte, \value
  .endif
.endm

// For `datarel` and `funcrel`, `address` is the offset itself.
.macro pointer encoding, address
  .if (\encoding) == omit
  .elseif ((\encoding) & 0x70) == pcrel
    IN_TABLE(7713:)
    in_format \encoding, (\address - TABLE(7713b))
  .elseif ((\encoding) & 0x70) == textrel
    in_format \encoding, (\address - TEXT(_start))
  .else
    .if (\encoding) == aligned
      IN_TABLE(.balign WORD, 0)
    .endif
    in_format \encoding, \address
  .endif
.endm
