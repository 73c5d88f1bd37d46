// Every rule for a register, with offsets of both signs and under several data alignment factors.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

#define LARGE_FRAME 2048

// The rule is on trial while KEPT1 is nowhere but at `offset` from the CFA. The slot is then wiped, so that
// no later rule finds the value there.
#define SLOT_AT(offset, ...)                                                           \
  put KEPT1, (offset); row; __VA_ARGS__; clobber KEPT1; try_row; reload KEPT1, (offset); \
  put DWARF_SCRATCH1, (offset)

// The rule is on trial while KEPT1, which the caller has set to the CFA plus `offset`, is nowhere.
#define VALUE_AT(name, offset, ...)                                                    \
  IN_START(point_below_sp KEPT1, (-(offset))); framed name; row; __VA_ARGS__; clobber KEPT1; try_row; \
  point_below_sp KEPT1, (-FRAME - (offset)); row; DW_CFA_restore KEPT1; end_framed name

.macro slots name, instruction, sign, units:vararg
  framed \name, LARGE_FRAME
    clobber DWARF_SCRATCH1
    .irp count, \units
      SLOT_AT(\sign * \count * .Ldata_factor, \instruction KEPT1, \count)
    .endr
  end_framed \name
.endm

.macro value name, instruction, units
  VALUE_AT(\name, \units * .Ldata_factor, \instruction KEPT1, \units)
.endm

slots offset, DW_CFA_offset, 1, 2, 0x3f, 0x40, 0x7f, 0x80, 0xff
slots offset_extended, DW_CFA_offset_extended, 1, 2, 0x3f, 0x40, 0x7f, 0x80, 0xff
slots offset_extended_sf, DW_CFA_offset_extended_sf, 1, 0, -1, -7, 2, 0x3f, 0x40, 0xff
slots negative_offset_extended, DW_CFA_GNU_negative_offset_extended, -1, 0, 1, 7
value val_offset_0, DW_CFA_val_offset, 0
value val_offset_64, DW_CFA_val_offset, 64
value val_offset_300, DW_CFA_val_offset, 300
value val_offset_sf_plus_64, DW_CFA_val_offset_sf, 64
value val_offset_sf_minus_3, DW_CFA_val_offset_sf, -3
value val_offset_sf_minus_300, DW_CFA_val_offset_sf, -300

cie data_factor=-1
slots offset_by_minus_1, DW_CFA_offset, 1, 24, 0x48, 0x128
slots offset_extended_by_minus_1, DW_CFA_offset_extended, 1, 24, 0x128
value val_offset_by_minus_1, DW_CFA_val_offset, 77

cie data_factor=2
slots offset_by_plus_2, DW_CFA_offset, 1, 4, 20
slots offset_extended_by_plus_2, DW_CFA_offset_extended, 1, 4, 20
slots offset_extended_sf_by_plus_2, DW_CFA_offset_extended_sf, 1, 4, -0x40, -0x44, -0x204
slots negative_offset_extended_by_plus_2, DW_CFA_GNU_negative_offset_extended, -1, 12, 0x40, 0x204
value val_offset_by_plus_2, DW_CFA_val_offset, 77
value val_offset_sf_by_plus_2, DW_CFA_val_offset_sf, -77

// The CFA is on the stack when the expression of a register starts.
cie
framed expression
  clobber DWARF_SCRATCH1
  SLOT_AT(-3 * WORD, DW_CFA_expression KEPT1; BLOCK(DW_OP_lit (3 * WORD); DW_OP_minus))
  SLOT_AT(2 * WORD, DW_CFA_expression KEPT1; BLOCK(DW_OP_plus_uconst (2 * WORD)))
  SLOT_AT(-5 * WORD, DW_CFA_expression KEPT1; BLOCK(DW_OP_breg DWARF_SP, (FRAME - 5 * WORD)))
  SLOT_AT(-6 * WORD, DW_CFA_expression KEPT1; BLOCK(DW_OP_drop; DW_OP_breg DWARF_SP, (FRAME - 6 * WORD)))
end_framed expression

framed empty_expression
  SLOT_AT(0, DW_CFA_expression KEPT1; BLOCK())
end_framed empty_expression

framed val_expression_that_loads
  SLOT_AT(-3 * WORD, DW_CFA_val_expression KEPT1; BLOCK(DW_OP_lit (3 * WORD); DW_OP_minus; DW_OP_deref))
end_framed val_expression_that_loads

VALUE_AT(val_expression, 21, DW_CFA_val_expression KEPT1; BLOCK(DW_OP_plus_uconst 21))
VALUE_AT(val_expression_of_sp, 5, DW_CFA_val_expression KEPT1; BLOCK(DW_OP_breg DWARF_SP, (FRAME + 5)))

// The lengths of the blocks have bit 6 set, and take two bytes.
#define ADD_ONE_BY_ONE(count) .rept count; DW_OP_plus_uconst 1; .endr
.irp count, 40, 100
  VALUE_AT(long_val_expression_\count, \count, DW_CFA_val_expression KEPT1; BLOCK(ADD_ONE_BY_ONE(\count)))
  framed long_expression_\count
    SLOT_AT(-24, DW_CFA_expression KEPT1; \
            BLOCK(ADD_ONE_BY_ONE(\count); DW_OP_const1u (\count + 24); DW_OP_minus))
  end_framed long_expression_\count
.endr

IN_START(on KEPT1, load_constant, 0)
framed val_expression_of_zero
  row
  DW_CFA_val_expression KEPT1
  BLOCK(DW_OP_lit 0)
  clobber KEPT1
  try_row
  on KEPT1, load_constant, 0
end_framed val_expression_of_zero
IN_START(on KEPT1, load_constant, 0x600d)

// Each rule reads the registers as they are in this frame, not as an earlier rule has restored them.
framed expression_of_a_restored_register
  save KEPT0, (-2 * WORD)
  point_below_sp KEPT0, 8
  SLOT_AT(-4 * WORD, DW_CFA_expression KEPT1; BLOCK(DW_OP_breg KEPT0, (8 + FRAME - 4 * WORD)))
  reload KEPT0, (-2 * WORD)
end_framed expression_of_a_restored_register

// The CFA is not the caller's SP, so that has a rule of its own.
.macro shifted_cfa name
  framed \name
  row
  DW_CFA_remember_state
  DW_CFA_def_cfa_offset (FRAME + 4 * WORD)
  saved_at DWARF_RETURN, (-5 * WORD)
.endm
#define SP_RULE(name, ...) shifted_cfa name; __VA_ARGS__; try_row; row; DW_CFA_restore_state; end_framed name
SP_RULE(sp_by_val_offset, DW_CFA_val_offset DWARF_SP, 4)
SP_RULE(sp_by_val_expression, DW_CFA_val_expression DWARF_SP; BLOCK(DW_OP_breg DWARF_SP, FRAME))

// Rules for registers that no sample holds must disturb nothing.
framed rules_for_other_registers
  DW_CFA_offset_extended (DWARF_PC + 1 + WIDE(0, 2)), 4
  try_row
end_framed rules_for_other_registers

end_features
