// Every arithmetic, logical and relational operator, with operands that tell it from its near misses: the
// other order, the other signedness, a narrower width.
//
// @runtime freestanding
// @flags -Wa,--traditional-format -Wl,--traditional-format
#include "tables.inc"

begin_features

#define MOST WIDE(0x7fffffffffffffff, 0x7fffffff)
#define LEAST (-MOST - 1)
#define BITS (8 * WORD)
#define PUSH(value) WIDE(DW_OP_const8s, DW_OP_const4s) (value)

// An entry lies beneath the operands and is added afterwards, so the operator must take just its own.
#define UNARY(operator, operand, result) \
  GIVES((result) + 9, DW_OP_lit 9; PUSH(operand); operator; DW_OP_plus)
#define BINARY(operator, left, right, result) \
  GIVES((result) + 9, DW_OP_lit 9; PUSH(left); PUSH(right); operator; DW_OP_plus)

// `cases` are triples of left operand, right operand and result.
.macro each_triple operator, left, right, result, rest:vararg
  BINARY(\operator, \left, \right, \result)
  .ifnb \rest
    each_triple \operator, \rest
  .endif
.endm

.macro binary name, operator, cases:vararg
  framed \name
    each_triple DW_OP_\operator, \cases
  end_framed \name
.endm

#define LARGE WIDE(0x123456789abcdef0, 0x12345670)

binary op_plus, plus, 12, 10, 22, -12, 5, -7, 0, 0, 0, LARGE, LARGE, (2 * LARGE)
binary op_minus, minus, 12, 10, 2, 10, 12, -2, -3, -10, 7, LARGE, 1, (LARGE - 1)
binary op_mul, mul, 12, 10, 120, -3, 7, -21, -3, -7, 21, 0, 5, 0, 5, 0, 0, 5, 1, 5, LARGE, 3, (3 * LARGE)
binary op_div, div, 47, 5, 9, 5, 47, 0, -47, 5, -9, 47, -5, -9, -47, -5, 9, 7, 1, 7, 7, -1, -7, 0, 3, 0, \
       LARGE, 16, (LARGE >> 4)
binary op_mod, mod, 47, 5, 2, 5, 47, 5, 45, 5, 0, 7, 1, 0, (LARGE + 3), 16, 3, 5, LARGE, 5
binary op_mod_is_unsigned, mod, -1, 16, 15, 5, -3, 5
binary op_and, and, 12, 10, 8, 0, -1, 0, -16, (LARGE + 7), LARGE, -4, -7, -8
binary op_or, or, 12, 10, 14, 0, 0, 0, LARGE, 0x17, (LARGE + 7), -16, 3, -13
binary op_xor, xor, 12, 10, 6, 7, 7, 0, LARGE, -1, (-LARGE - 1)
binary op_shl, shl, 3, 5, 96, 5, 3, 40, 7, 0, 7, -3, 2, -12, 1, (BITS - 3), (1 << (BITS - 3))
binary op_shr, shr, 100, 3, 12, 3, 1, 1, 7, 0, 7, LARGE, 4, (LARGE >> 4), MOST, (BITS - 2), 1
binary op_shr_of_top_bit, shr, -1, (BITS - 4), 15, LEAST, (BITS - 1), 1
binary op_shra, shra, 100, 3, 12, -100, 3, -13, -7, 0, -7, LARGE, 4, (LARGE >> 4), LEAST, (BITS - 1), -1

// The results for a left operand that is less than, equal to and greater than the right one.
.macro comparison operator, less, equal, greater
  binary op_\operator, \operator, 3, 4, \less, 4, 4, \equal, 5, 4, \greater, 0, 0, \equal, \
         -1, 1, \less, 1, -1, \greater, -5, -4, \less, -4, -4, \equal, -3, -4, \greater, \
         LEAST, MOST, \less, MOST, LEAST, \greater, \
         1, (1 + (1 << (BITS / 2))), \less, (1 << (BITS / 2 - 1)), 0, \greater
.endm

comparison lt, 1, 0, 0
comparison le, 1, 1, 0
comparison eq, 0, 1, 0
comparison ne, 1, 0, 1
comparison ge, 0, 1, 1
comparison gt, 0, 0, 1

framed op_abs
  .irp value, 0, 1, 5, 0x80, (1 << (BITS / 2 - 1)), (1 << (BITS - 2)), LARGE
    UNARY(DW_OP_abs, \value, \value)
    UNARY(DW_OP_abs, -\value, \value)
  .endr
end_framed op_abs

framed op_abs_of_a_large_number
  UNARY(DW_OP_abs, -(MOST - 16), MOST - 16)
end_framed op_abs_of_a_large_number

framed op_neg
  .irp value, 0, 5, -5, LARGE
    UNARY(DW_OP_neg, \value, -(\value))
  .endr
end_framed op_neg

framed op_not
  .irp value, 0, 5, -1, LARGE
    UNARY(DW_OP_not, \value, -(\value) - 1)
  .endr
end_framed op_not

framed op_plus_uconst
  .irp value, 0, 1, 0x40, 0x7f, 0x80, 0x4321, LARGE
    UNARY(DW_OP_plus_uconst \value, -3, \value - 3)
  .endr
end_framed op_plus_uconst

// The stack's entries have the size of an address. These go wrong where a reader's are wider.
#define WRAPS(name, result, ...) framed name; GIVES(result, __VA_ARGS__); end_framed name
#define TOP_BIT DW_OP_lit 1; DW_OP_const1u (BITS - 1); DW_OP_shl
WRAPS(plus_wraps, 1, TOP_BIT; DW_OP_dup; DW_OP_plus; DW_OP_lit 0; DW_OP_eq)
WRAPS(mul_wraps, 1, TOP_BIT; DW_OP_lit 4; DW_OP_mul; DW_OP_lit 0; DW_OP_eq)
WRAPS(top_bit_is_negative, 1, TOP_BIT; DW_OP_lit 0; DW_OP_lt)
WRAPS(top_bit_shifts_as_a_sign, -2, TOP_BIT; DW_OP_const1u (BITS - 2); DW_OP_shra)

end_features
