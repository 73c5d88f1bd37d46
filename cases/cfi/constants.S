// Every operator that pushes a constant or reads memory, at the edges of its width and sign.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

.macro pushes name, operator, values:vararg
  framed \name
    .irp value, \values
      GIVES(\value, \operator \value)
    .endr
  end_framed \name
.endm

pushes lit_low, DW_OP_lit, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
pushes lit_high, DW_OP_lit, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
pushes const1u, DW_OP_const1u, 0, 0x7f, 0x80, 0xff
pushes const1s, DW_OP_const1s, 0, 1, 0x7f, -0x80, -0x7f, -2, -1
pushes const2u, DW_OP_const2u, 0x80, 0x7fff, 0x8000, 0xfedc
pushes const2s, DW_OP_const2s, 0x80, 0x7fff, -0x8000, -0x1234, -1
pushes const4u, DW_OP_const4u, 0x8000, 0x12345678
pushes const4u_top_bit, DW_OP_const4u, 0x80000000, 0xfedcba98
pushes const4s, DW_OP_const4s, 0x8000, 0x12345678, -0x12345678, -1
pushes const4s_edges, DW_OP_const4s, 0x7fffffff, -0x80000000
pushes const8u, DW_OP_const8u, 0x12345678, WIDE(0xfedcba9876543210, 0x8000), WIDE(0x80000000, 1)
pushes const8s, DW_OP_const8s, -1, WIDE(0x7edcba9876543210, 0x8000), WIDE(-0x123456789abcdef, -0x1234567)
pushes constu, DW_OP_constu, 0, 0x3f, 0x40, 0x7f, 0x80, 0x3fff, 0x4000, 0x1fffff, 0x200000, 0x12345678
pushes consts, DW_OP_consts, 0, -1, 0x3f, 0x40, -0x40, -0x41, 0x1fff, 0x2000, -0x2000, -0x2001, -0x12345678
#if WORD == 8
pushes constu_wide, DW_OP_constu, 0x80000000, 0x123456789a, 0x7edcba9876543210, 0xfedcba9876543210
pushes consts_wide, DW_OP_consts, 0x80000000, -0x80000001, -0x123456789a, -0x3edcba9876543210
pushes consts_ten_bytes, DW_OP_consts, 0x7edcba9876543210, -0x7edcba9876543210
#endif
pushes addr, DW_OP_addr, leaf, pattern

framed encoded_addr
  GIVES(leaf, DW_OP_GNU_encoded_addr (pcrel + sdata4); pointer (pcrel + sdata4), leaf)
end_framed encoded_addr

// Every byte of the pattern is different, and all but the last have their top bit set.
#define PATTERN WIDE(0x3897a6b5c4d3e2f1, 0x34d3e2f1)
#define LOW_BYTES(count) (PATTERN & ((1 << (8 * count - 1) << 1) - 1))
#define SLOT DW_OP_breg DWARF_SP, (FRAME - 3 * WORD)

.macro with_pattern name
  framed \name
  on DWARF_SCRATCH1, load_word, PATTERN
  put DWARF_SCRATCH1, (-3 * WORD)
  put DWARF_SCRATCH1, (-2 * WORD)
.endm

with_pattern deref
  GIVES(PATTERN, SLOT; DW_OP_deref)
  GIVES(PATTERN - 5, DW_OP_lit 5; SLOT; DW_OP_deref; DW_OP_swap; DW_OP_minus)
end_framed deref

.irp size, 1, 2, 3, 4, 5, 6, 7, 8
  .if \size <= WORD
    with_pattern deref_size_\size
      GIVES(LOW_BYTES(\size), SLOT; DW_OP_deref_size \size)
    end_framed deref_size_\size
  .endif
.endr

// libdw 0.188 crashes on DW_OP_deref_size in the rule of the CFA, so these try it in that of a register.
.macro loaded_into_a_register size
  IN_START(on KEPT1, load_word, LOW_BYTES(\size))
  with_pattern register_by_deref_size_\size
    row
    DW_CFA_val_expression KEPT1
    BLOCK(SLOT; DW_OP_deref_size \size)
    clobber KEPT1
    try_row
    on KEPT1, load_word, LOW_BYTES(\size)
    row
    DW_CFA_restore KEPT1
  end_framed register_by_deref_size_\size
.endm

.irp size, 1, 2, 3, 4, 5, 6, 7, 8
  .if \size <= WORD
    loaded_into_a_register \size
  .endif
.endr

with_pattern deref_unaligned
  GIVES(0xe2, SLOT; DW_OP_plus_uconst 1; DW_OP_deref_size 1)
  GIVES(0xd3e2, SLOT; DW_OP_plus_uconst 1; DW_OP_deref_size 2)
end_framed deref_unaligned

framed deref_of_the_image
  GIVES(PATTERN, DW_OP_addr pattern; DW_OP_deref)
end_framed deref_of_the_image

with_pattern xderef
  GIVES(PATTERN, DW_OP_lit 0; SLOT; DW_OP_xderef)
  GIVES(0xe2f1, DW_OP_lit 0; SLOT; DW_OP_xderef_size 2)
end_framed xderef

.balign 8
pattern:
  .dc.a PATTERN, 0

end_features
