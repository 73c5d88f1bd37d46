#include "cfi/expression.hpp"

#include "cfi/test_tables.hpp"

namespace unwindcheck::cfi {
namespace {

constexpr Address kBias = 0x10'0000;
constexpr Address kStack = 0x8000;

// Register n holds 0x100 + n, and the stack one word.
Value run(const Bytes& expression, const Arch& arch = kX64, std::optional<Value> initial = {}) {
  const Layout layout{{{makeImage(arch, {{".got", kGot, {42}}}), kBias}}};
  Sample sample{.regions = {{RegionKind::stack, kStack, fixed(0x8877'6655'c433'2281, 8)}}};
  for (const RegisterInfo& info : arch.registers)
    sample.registers[info.dwarf] = 0x100 + static_cast<Word>(info.dwarf);
  FrameState frame(arch);
  frame.reset(layout, sample);
  return evaluate({expression, kEhFrame, arch.wordSize}, expression, kBias, frame, initial);
}

Word valueOf(const Bytes& expression, const Arch& arch = kX64) {
  const Value value = run(expression, arch);
  EXPECT_TRUE(value.known());
  return value.word;
}

Bytes number(std::int64_t value) { return Bytes{DW_OP_consts} + sleb(value); }

TEST(CfiExpression, Constants) {
  for (std::uint8_t n = 0; n < 32; ++n) EXPECT_EQ(valueOf(fixed(DW_OP_lit0 + n, 1)), n);
  EXPECT_EQ(valueOf({DW_OP_const1u, 0xfe}), 0xfe);
  EXPECT_EQ(valueOf({DW_OP_const1s, 0xfe}), Word(-2));
  EXPECT_EQ(valueOf({DW_OP_const1s, 0xfe}, kI686), 0xffff'fffe);
  EXPECT_EQ(valueOf(Bytes{DW_OP_const2u} + fixed(-2, 2)), 0xfffe);
  EXPECT_EQ(valueOf(Bytes{DW_OP_const2s} + fixed(-2, 2)), Word(-2));
  EXPECT_EQ(valueOf(Bytes{DW_OP_const4u} + fixed(-2, 4)), 0xffff'fffe);
  EXPECT_EQ(valueOf(Bytes{DW_OP_const4s} + fixed(-2, 4)), Word(-2));
  EXPECT_EQ(valueOf(Bytes{DW_OP_const8u} + fixed(0x1'0000'0002, 8)), 0x1'0000'0002);
  EXPECT_EQ(valueOf(Bytes{DW_OP_const8u} + fixed(0x1'0000'0002, 8), kI686), 2);
  EXPECT_EQ(valueOf(Bytes{DW_OP_const8s} + fixed(-2, 8)), Word(-2));
  EXPECT_EQ(valueOf({DW_OP_constu, 0x7f, DW_OP_nop}), 127);
  EXPECT_EQ(valueOf({DW_OP_consts, 0x7f}), Word(-1));
  EXPECT_EQ(valueOf(Bytes{DW_OP_addr} + fixed(5, 8)), kBias + 5);
  EXPECT_EQ(valueOf(Bytes{DW_OP_addr} + fixed(5, 4), kI686), kBias + 5);
  EXPECT_EQ(valueOf({DW_OP_GNU_encoded_addr, DW_EH_PE_pcrel | DW_EH_PE_uleb128, 5}), kBias + kEhFrame + 7);
}

TEST(CfiExpression, Registers) {
  for (Word n = 0; n < 32; ++n) EXPECT_EQ(valueOf(fixed(DW_OP_breg0 + n, 1) + sleb(-1), kArm64), 0xff + n);
  EXPECT_EQ(valueOf({DW_OP_bregx, 46, 2}, kArm64), 0x100 + 46 + 2);
  EXPECT_EQ(valueOf(Bytes{DW_OP_breg0} + sleb(-0x101), kI686), 0xffff'ffff);
  EXPECT_EQ(run({DW_OP_bregx, 17, 0}).cause, Cause::sample);
  EXPECT_EQ(run({DW_OP_lit0, DW_OP_form_tls_address}).cause, Cause::sample);
}

TEST(CfiExpression, StackOperators) {
  // The top three entries after `operators` on 1 2 3, as decimal digits with the top last.
  const auto top = [](const Bytes& operators) {
    const Bytes start = Bytes{DW_OP_lit9, DW_OP_lit1, DW_OP_lit2, DW_OP_lit3} + operators;
    return valueOf(start) + 10 * valueOf(start + Bytes{DW_OP_drop}) +
           100 * valueOf(start + Bytes(2, DW_OP_drop));
  };
  EXPECT_EQ(top({}), 123);
  EXPECT_EQ(top({DW_OP_dup}), 233);
  EXPECT_EQ(top({DW_OP_over}), 232);
  EXPECT_EQ(top({DW_OP_pick, 3}), 239);
  EXPECT_EQ(top({DW_OP_swap}), 132);
  EXPECT_EQ(top({DW_OP_rot}), 312);
}

TEST(CfiExpression, ArithmeticInTheTargetsWord) {
  for (const Arch* arch : {&kX64, &kI686}) {
    const std::int64_t bits = 8 * arch->wordSize;
    const std::int64_t lowest = signExtend(Word{1} << (bits - 1), arch->wordSize);
    const std::int64_t highest = ~lowest;
    const std::vector<std::array<std::int64_t, 4>> sums = {
        {12, DW_OP_and, 10, 8},          {12, DW_OP_or, 10, 14},
        {12, DW_OP_xor, 10, 6},          {highest, DW_OP_plus, 1, lowest},
        {3, DW_OP_minus, 5, -2},         {-3, DW_OP_mul, 5, -15},
        {-7, DW_OP_div, 2, -3},          {7, DW_OP_div, -2, -3},
        {lowest, DW_OP_div, -1, lowest}, {7, DW_OP_mod, 4, 3},
        {-1, DW_OP_mod, 16, 15},         {1, DW_OP_shl, bits - 1, lowest},
        {1, DW_OP_shl, bits, 0},         {-1, DW_OP_shr, 1, highest},
        {-1, DW_OP_shr, bits, 0},        {-8, DW_OP_shra, 1, -4},
        {-8, DW_OP_shra, 200, -1},       {8, DW_OP_shra, 200, 0}};
    for (const auto& [left, op, right, result] : sums) {
      EXPECT_EQ(valueOf(number(left) + number(right) + fixed(op, 1), *arch), result & arch->wordMask()) << op;
    }
    EXPECT_EQ(valueOf(number(-5) + Bytes{DW_OP_abs}, *arch), 5);
    EXPECT_EQ(valueOf(number(5) + Bytes{DW_OP_abs}, *arch), 5);
    EXPECT_EQ(valueOf(number(-5) + Bytes{DW_OP_neg}, *arch), 5);
    EXPECT_EQ(valueOf(number(-5) + Bytes{DW_OP_not}, *arch), 4);
    EXPECT_EQ(valueOf(number(-5) + Bytes{DW_OP_plus_uconst, 0x7f}, *arch), 122);
  }
}

TEST(CfiExpression, ComparisonsAreSigned) {
  // The results of comparing -1, 0 and 1 with 0.
  const std::map<std::uint8_t, std::string> truths = {{DW_OP_eq, "010"}, {DW_OP_ne, "101"},
                                                      {DW_OP_lt, "100"}, {DW_OP_le, "110"},
                                                      {DW_OP_gt, "001"}, {DW_OP_ge, "011"}};
  for (const Arch* arch : {&kX64, &kI686}) {
    for (const auto& [op, truth] : truths) {
      std::string results;
      for (const int left : {-1, 0, 1})
        results += std::to_string(valueOf(number(left) + Bytes{DW_OP_lit0, op}, *arch));
      EXPECT_EQ(results, truth);
    }
  }
}

TEST(CfiExpression, Branches) {
  EXPECT_EQ(valueOf({DW_OP_lit1, DW_OP_skip, 1, 0, DW_OP_lit2}), 1);
  EXPECT_EQ(valueOf({DW_OP_lit1, DW_OP_lit0, DW_OP_bra, 1, 0, DW_OP_lit2}), 2);
  const Bytes doubleAndCountDown = {DW_OP_swap, DW_OP_lit2,  DW_OP_mul, DW_OP_swap,
                                    DW_OP_lit1, DW_OP_minus, DW_OP_dup, DW_OP_bra};
  EXPECT_EQ(valueOf(Bytes{DW_OP_lit1, DW_OP_lit5} + doubleAndCountDown + fixed(-10, 2) + Bytes{DW_OP_drop}),
            32);
}

TEST(CfiExpression, Memory) {
  const Bytes stack = number(kStack);
  EXPECT_EQ(valueOf(stack + Bytes{DW_OP_deref}), 0x8877'6655'c433'2281);
  EXPECT_EQ(valueOf(stack + Bytes{DW_OP_deref}, kI686), 0xc433'2281);
  EXPECT_EQ(valueOf(stack + Bytes{DW_OP_deref_size, 1}), 0x81);
  EXPECT_EQ(valueOf(stack + Bytes{DW_OP_deref_size, 3}), 0x33'2281);
  EXPECT_EQ(valueOf(number(0) + stack + Bytes{DW_OP_xderef}, kI686), 0xc433'2281);
  EXPECT_EQ(valueOf(number(1) + number(0) + stack + Bytes{DW_OP_xderef_size, 2, DW_OP_plus}), 0x2282);
  EXPECT_EQ(run(number(kStack + 1) + Bytes{DW_OP_deref}).cause, Cause::sample);
  EXPECT_EQ(run(number(-8) + Bytes{DW_OP_deref}).cause, Cause::tableWrong);

  const Value fromFile = run(number(kBias + kGot) + Bytes{DW_OP_deref, DW_OP_breg0, 0, DW_OP_plus});
  EXPECT_EQ(fromFile.word, 0x100 + 42);
  EXPECT_TRUE(fromFile.mayBeStale);
}

TEST(CfiExpression, StartsWithTheCfa) {
  EXPECT_EQ(run({DW_OP_plus_uconst, 8}, kX64, Value{16}).word, 24);
  EXPECT_EQ(run({DW_OP_plus_uconst, 8}, kX64, Value::lostTo(Cause::tableMissing)).cause, Cause::tableMissing);
}

TEST(CfiExpression, Malformed) {
  const Bytes two = {DW_OP_lit1, DW_OP_lit0};
  for (const Bytes& expression :
       {Bytes{}, Bytes{DW_OP_drop}, Bytes{DW_OP_const4u, 1}, two + Bytes{DW_OP_rot},
        two + Bytes{DW_OP_pick, 2}, two + Bytes{DW_OP_div}, two + Bytes{DW_OP_mod},
        two + Bytes{DW_OP_deref_size, 9}, Bytes(300, DW_OP_lit0), two + Bytes{DW_OP_skip} + fixed(-3, 2),
        two + Bytes{DW_OP_skip} + fixed(-6, 2), two + Bytes{DW_OP_skip, 1, 0},
        two + Bytes{DW_OP_call_frame_cfa}, two + Bytes{DW_OP_reg0}, two + Bytes{DW_OP_fbreg, 0}}) {
    EXPECT_EQ(run(expression).cause, Cause::tableWrong) << ::testing::PrintToString(expression);
  }
}

}  // namespace
}  // namespace unwindcheck::cfi
