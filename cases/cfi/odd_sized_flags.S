// A flag of five, six or seven bytes decides which slot holds a register. Only whether it is zero matters, so
// an unwinder that gets such values wrong is still on trial for that much.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
// @archs x86_64 aarch64
#include "tables.inc"

begin_features

// The slot is a word lower if the flag is zero. The byte above the flag is the same as its first.
.macro slot_by_flag size, flag
  framed flag_\flag\()_of_\size\()_bytes
    on DWARF_SCRATCH1, load_word, (\flag + (\flag << (8 * \size)))
    put DWARF_SCRATCH1, (-2 * WORD)
    put DWARF_SCRATCH1, ((-3 - \flag) * WORD)
    put KEPT1, ((-4 + \flag) * WORD)
    row
    DW_CFA_expression KEPT1
    BLOCK(DW_OP_dup; DW_OP_lit (2 * WORD); DW_OP_minus; DW_OP_deref_size \size; DW_OP_lit 0; DW_OP_eq; \
          DW_OP_plus_uconst 3; DW_OP_lit WORD; DW_OP_mul; DW_OP_minus)
    clobber KEPT1
    try_row
    reload KEPT1, ((-4 + \flag) * WORD)
  end_framed flag_\flag\()_of_\size\()_bytes
.endm

.irp size, 5, 6, 7
  slot_by_flag \size, 0
  slot_by_flag \size, 1
.endr

end_features
