// Right rules that need memory or a register that no sample holds. An unwinder must give the value up, not
// make one up.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

buffer elsewhere, 16

begin_features

// The rule is on trial while the register of that column is nowhere but in the buffer.
#define KEPT_ELSEWHERE(name, column, ...)                                                              \
  framed name; load_address SCRATCH0, elsewhere; on column, store, SCRATCH0, 0; row; DW_CFA_remember_state; \
  __VA_ARGS__; clobber column; nop; on column, load, SCRATCH0, 0; row; DW_CFA_restore_state; end_framed name

KEPT_ELSEWHERE(slot, KEPT1, DW_CFA_expression KEPT1; BLOCK(DW_OP_addr elsewhere))
KEPT_ELSEWHERE(value, KEPT1, DW_CFA_val_expression KEPT1; BLOCK(DW_OP_addr elsewhere; DW_OP_deref))

// The callee says that it has lost the register that each rule reads.
described loses_scratch
  DW_CFA_undefined DWARF_SCRATCH1
  nop
end_feature loses_scratch

#define IN_SCRATCH(name, ...)                                                                        \
  framed name; copy DWARF_SCRATCH1, KEPT1; row; __VA_ARGS__; clobber KEPT1; call_to loses_scratch;   \
  copy KEPT1, DWARF_SCRATCH1; row; DW_CFA_restore KEPT1; end_framed name

IN_SCRATCH(by_register, DW_CFA_register KEPT1, DWARF_SCRATCH1)
IN_SCRATCH(by_breg, DW_CFA_val_expression KEPT1; BLOCK(DW_OP_breg DWARF_SCRATCH1, 0))
IN_SCRATCH(by_bregx, DW_CFA_val_expression KEPT1; BLOCK(DW_OP_bregx DWARF_SCRATCH1, 0))

#if CALL_BYTES
// The rule names xmm0, a column beyond the general registers.
#define MOVE_WORD WIDE(movq, movd)
framed in_a_vector_register
  move_from_column SCRATCH0, KEPT1
  MOVE_WORD SCRATCH0, %xmm0
  row
  DW_CFA_register KEPT1, WIDE(17, 21)
  clobber KEPT1
  MOVE_WORD %xmm0, SCRATCH0
  copy KEPT1, DWARF_SCRATCH0
  row
  DW_CFA_restore KEPT1
end_framed in_a_vector_register
#endif

end_features
