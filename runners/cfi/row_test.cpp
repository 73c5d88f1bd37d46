#include "cfi/row.hpp"

#include "cfi/test_tables.hpp"

namespace unwindcheck::cfi {
namespace {

using ::testing::HasSubstr;

std::string rowText(const Bytes& instructions, Word offset = 0, const CieSpec& cie = {},
                    const Arch& arch = kX64) {
  const SectionBuilder built = SectionBuilder().cie(cie).fde(kText, Word{1} << 40, instructions);
  FrameSection section(SectionFormat::ehFrame, {built.bytes});
  return describe(arch, rowAt(arch, section.fdeAt(built.fdeOffsets[0]), kText + offset));
}

TEST(CfiRow, CfaInstructions) {
  EXPECT_EQ(rowText({DW_CFA_nop, DW_CFA_GNU_args_size, 0x90, 1}), "cfa=rsp+8 rip=[cfa-8]");
  EXPECT_EQ(rowText({DW_CFA_def_cfa, 6, 0x7f}), "cfa=rbp+127 rip=[cfa-8]");
  EXPECT_EQ(rowText({DW_CFA_def_cfa_sf, 6, 0x7e}), "cfa=rbp+16 rip=[cfa-8]");
  EXPECT_EQ(rowText({DW_CFA_def_cfa_register, 3}), "cfa=rbx+8 rip=[cfa-8]");
  EXPECT_EQ(rowText({DW_CFA_def_cfa_offset, 0x80, 1}), "cfa=rsp+128 rip=[cfa-8]");
  EXPECT_EQ(rowText({DW_CFA_def_cfa_offset_sf, 2}), "cfa=rsp-16 rip=[cfa-8]");
  EXPECT_EQ(rowText({DW_CFA_def_cfa_expression, 2, DW_OP_breg7, 8}), "cfa=expr(77 08) rip=[cfa-8]");
  EXPECT_EQ(rowText({DW_CFA_def_cfa_expression, 1, DW_OP_lit0, DW_CFA_def_cfa, 7, 16}),
            "cfa=rsp+16 rip=[cfa-8]");
}

TEST(CfiRow, RegisterInstructions) {
  const std::vector<std::pair<Bytes, std::string>> rules = {
      {{DW_CFA_offset | 3, 0x7f}, "[cfa-1016]"},
      {{DW_CFA_offset_extended, 3, 0x7f}, "[cfa-1016]"},
      {{DW_CFA_offset_extended_sf, 3, 0x7f}, "[cfa+8]"},
      {{DW_CFA_GNU_negative_offset_extended, 3, 0x7f}, "[cfa+1016]"},
      {{DW_CFA_val_offset, 3, 0x7f}, "cfa-1016"},
      {{DW_CFA_val_offset_sf, 3, 0x7f}, "cfa+8"},
      {{DW_CFA_undefined, 3}, "undefined"},
      {{DW_CFA_same_value, 3}, "same"},
      {{DW_CFA_register, 3, 12}, "r12"},
      {{DW_CFA_expression, 3, 1, DW_OP_lit1}, "[expr(31)]"},
      {{DW_CFA_val_expression, 3, 1, DW_OP_lit1}, "expr(31)"},
  };
  for (const auto& [instructions, rule] : rules) {
    EXPECT_EQ(rowText(instructions), "cfa=rsp+8 rbx=" + rule + " rip=[cfa-8]");
  }
  EXPECT_EQ(rowText({DW_CFA_offset_extended, 0x83, 2, 2}), "cfa=rsp+8 rip=[cfa-8] column259=[cfa-16]");
}

TEST(CfiRow, RestoreGoesBackToTheCie) {
  const Bytes changes = {DW_CFA_offset | 3, 2, DW_CFA_undefined, 16};
  EXPECT_EQ(rowText(changes + Bytes{DW_CFA_restore | 16}), "cfa=rsp+8 rbx=[cfa-16] rip=[cfa-8]");
  EXPECT_EQ(rowText(changes + Bytes{DW_CFA_restore_extended, 3}), "cfa=rsp+8 rip=undefined");
}

TEST(CfiRow, EveryWayToAdvance) {
  const std::vector<std::pair<Bytes, Word>> advances = {
      {{DW_CFA_advance_loc | 0x3f}, 4 * 0x3f},
      {{DW_CFA_advance_loc1, 0xff}, 4 * 0xff},
      {Bytes{DW_CFA_advance_loc2} + fixed(0xfffe, 2), 4 * 0xfffe},
      {Bytes{DW_CFA_advance_loc4} + fixed(0xffff'fffe, 4), 4 * Word{0xffff'fffe}},
      {Bytes{DW_CFA_MIPS_advance_loc8} + fixed(0x1'0000'0001, 8), 0x4'0000'0004},
      {Bytes{DW_CFA_set_loc} + fixed(kText + 7, 8), 7},
  };
  for (const auto& [advance, distance] : advances) {
    const Bytes instructions = advance + Bytes{DW_CFA_def_cfa_offset, 16};
    EXPECT_EQ(rowText(instructions, distance - 1, {.codeAlignment = 4}), "cfa=rsp+8 rip=[cfa-8]");
    EXPECT_EQ(rowText(instructions, distance, {.codeAlignment = 4}), "cfa=rsp+16 rip=[cfa-8]");
  }
}

TEST(CfiRow, RememberedStatesNestAndHoldTheCfa) {
  const Bytes next = {DW_CFA_advance_loc | 1};
  const Bytes instructions = Bytes{DW_CFA_remember_state, DW_CFA_def_cfa, 6, 16, DW_CFA_offset | 6, 2} +
                             Bytes{DW_CFA_remember_state, DW_CFA_def_cfa_offset, 24, DW_CFA_restore | 6} +
                             next + Bytes{DW_CFA_restore_state} + next + Bytes{DW_CFA_restore_state};
  EXPECT_EQ(rowText(instructions, 0), "cfa=rbp+24 rip=[cfa-8]");
  EXPECT_EQ(rowText(instructions, 1), "cfa=rbp+16 rbp=[cfa-16] rip=[cfa-8]");
  EXPECT_EQ(rowText(instructions, 2), "cfa=rsp+8 rip=[cfa-8]");
}

TEST(CfiRow, SigningStateFlipsAndIsRemembered) {
  const CieSpec cie{.returnColumn = 30, .instructions = {DW_CFA_def_cfa, 31, 0}};
  const std::uint8_t negate = DW_CFA_AARCH64_negate_ra_state;
  EXPECT_EQ(rowText({negate}, 0, cie, kArm64), "cfa=sp+0 column34=1");
  EXPECT_EQ(rowText({negate, negate}, 0, cie, kArm64), "cfa=sp+0 column34=0");
  EXPECT_EQ(rowText({0x2c}, 0, cie, kArm64), "cfa=sp+0 column34=3");
  EXPECT_EQ(rowText({negate, DW_CFA_remember_state, negate, DW_CFA_restore_state}, 0, cie, kArm64),
            "cfa=sp+0 column34=1");
  EXPECT_THAT(rowText({DW_CFA_val_expression, 34, 1, DW_OP_lit1, negate}, 0, cie, kArm64),
              HasSubstr("rule of its own"));
}

TEST(CfiRow, Malformed) {
  Bytes manyRules;
  for (Word column = 0; column <= kMaxRules; ++column)
    manyRules = manyRules + Bytes{DW_CFA_undefined} + uleb(column);
  const std::vector<std::pair<Bytes, std::string>> flaws = {
      {{0x17}, "unknown call frame instruction 0x17"},
      {{DW_CFA_def_cfa, 7}, "ends in the middle"},
      {{DW_CFA_expression, 3, 9, 0}, "ends in the middle"},
      {{DW_CFA_restore_state}, "not remembered"},
      {Bytes(2000, DW_CFA_remember_state), "states are remembered"},
      {manyRules, "registers have rules"},
      {Bytes{DW_CFA_set_loc} + fixed(kText - 1, 8), "backwards"},
      {{DW_CFA_def_cfa_expression, 1, DW_OP_lit0, DW_CFA_def_cfa_offset, 8}, "is an expression"},
      {{DW_CFA_def_cfa_expression, 1, DW_OP_lit0, DW_CFA_def_cfa_register, 7}, "is an expression"},
      {{DW_CFA_GNU_window_save}, "does not sign"},
  };
  for (const auto& [instructions, flaw] : flaws) EXPECT_THAT(rowText(instructions), HasSubstr(flaw));
  EXPECT_EQ(rowText({DW_CFA_advance_loc | 1, 0x17}), "cfa=rsp+8 rip=[cfa-8]");
}

}  // namespace
}  // namespace unwindcheck::cfi
