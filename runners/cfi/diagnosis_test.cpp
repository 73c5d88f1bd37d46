#include "cfi/diagnosis.hpp"

#include "cfi/test_tables.hpp"

namespace unwindcheck::cfi {
namespace {

constexpr Address kBias = 0x40'0000;
constexpr Address kStack = 0x7000'0000;
constexpr RegisterSet kRbx = 1;
constexpr RegisterSet kRbp = 2;

// A letter for each step: u(nwinder), w(rong), m(issing), s(ample).
std::string stepsOf(const Diagnosis& diagnosis, const Chain& chain) {
  std::string letters;
  for (std::size_t n = 0; n <= chain.callers.size(); ++n)
    letters += "uwms"[static_cast<int>(diagnosis.ofStep(n))];
  return letters;
}

// start calls outer, outer calls middle, middle calls leaf. Each has 16 bytes and ends with its call. leaf
// has pushed rbp, middle has a frame record, and outer has pushed rbx.
class CfiDiagnosis : public ::testing::Test {
 protected:
  enum Function : std::uint8_t { leaf, middle, outer, start };
  static constexpr Address entry(int function) { return kText + 0x20 * function; }
  static constexpr Address afterCall(int function) { return kBias + entry(function) + 16; }

  CfiDiagnosis() {
    sample.registers[kX64.pc] = kBias + entry(leaf);
    sample.registers[kX64.sp] = kStack;
    sample.registers[DwarfReg{3}] = 0xb1;
    sample.regions = {{RegionKind::stack, kStack,
                       fixed(kStack + 16, 8) + fixed(afterCall(middle), 8) + fixed(0xf2, 8) +
                           fixed(afterCall(outer), 8) + fixed(0xb3, 8) + fixed(afterCall(start), 8)}};
    const RegisterSet judged = kSpBit | kRbx | kRbp;
    chain.callers = {{afterCall(start), kStack + 48, judged, FrameKind::call, {0xb3, 0xf2}},
                     {afterCall(outer), kStack + 32, judged, FrameKind::call, {0xb1, 0xf2}},
                     {afterCall(middle), kStack + 16, judged, FrameKind::call, {0xb1, kStack + 16}}};
  }

  std::string steps() {
    SectionBuilder section;
    for (const auto& [function, instructions] : tables) {
      section.cie({.augmentation = function == signalFrame ? "S" : ""})
          .fde(entry(function), 16, instructions);
    }
    const Layout layout{{{makeImage(kX64, {{".eh_frame", kEhFrame, section.bytes}}), kBias}}};
    diagnosis = Diagnoser(kX64, 0, {&layout, 1}).diagnose(0, sample, chain);
    return stepsOf(diagnosis, chain);
  }

  // Moves the PC of middle's or outer's frame, on the stack and in the chain.
  void movePc(Function function, Address pc, FrameKind kind) {
    std::ranges::copy(fixed(kBias + pc, 8), sample.regions[0].bytes.begin() + 16 * function - 8);
    chain.callers[start - function].pc = kBias + pc;
    chain.callers[start - function].kind = kind;
  }

  std::map<int, Bytes> tables = {{leaf, {DW_CFA_def_cfa_offset, 16, DW_CFA_offset | 6, 2}},
                                 {middle, {DW_CFA_def_cfa, 6, 16, DW_CFA_offset | 6, 2}},
                                 {outer, {DW_CFA_def_cfa_offset, 16, DW_CFA_offset | 3, 2}},
                                 {start, {DW_CFA_undefined, 16}}};
  std::optional<int> signalFrame;
  Sample sample;
  Chain chain;
  Diagnosis diagnosis;
};

TEST_F(CfiDiagnosis, RightTablesLeaveOnlyTheUnwinder) {
  EXPECT_EQ(steps(), "uuuu");
  for (std::size_t n = 1; n <= 3; ++n) EXPECT_EQ(diagnosis.recoverable(n), kSpBit | kRbx | kRbp);
}

TEST_F(CfiDiagnosis, AMissingTableExcusesAllThatNeedsItsValues) {
  tables.erase(middle);
  EXPECT_EQ(steps(), "ummu");
  EXPECT_EQ(diagnosis.recoverable(3), 0);
  EXPECT_EQ(diagnosis.ofRegisters(3, kSpBit), Cause::tableMissing);
}

TEST_F(CfiDiagnosis, StepsThatNeedNothingSpoiltAreTheUnwindersAgain) {
  tables[leaf] = {DW_CFA_def_cfa_offset, 24, DW_CFA_offset | 6, 3};
  EXPECT_EQ(steps(), "wuuu");
  EXPECT_EQ(diagnosis.recoverable(1), kRbx | kRbp);
}

TEST_F(CfiDiagnosis, AWrongRegisterRuleSpoilsOnlyWhatDependsOnIt) {
  tables[leaf] = tables[leaf] + Bytes{DW_CFA_offset | 3, 1};
  EXPECT_EQ(steps(), "uuuu");
  EXPECT_EQ(diagnosis.ofRegisters(2, kRbx), Cause::tableWrong);
  EXPECT_EQ(diagnosis.ofRegisters(2, kRbx | kRbp), Cause::unwinder);
  EXPECT_EQ(diagnosis.ofRegisters(3, kRbx), Cause::unwinder);

  tables[leaf] = {DW_CFA_def_cfa_offset, 16};
  EXPECT_EQ(steps(), "uwwu");
}

TEST_F(CfiDiagnosis, ARegisterThatIsNotJudgedOrIsUndefinedIsNotOwed) {
  chain.callers[2].known = kSpBit | kRbp;
  tables[outer] = tables[outer] + Bytes{DW_CFA_undefined, 6};
  EXPECT_EQ(steps(), "uuuu");
  EXPECT_EQ(diagnosis.recoverable(1), kSpBit | kRbp);
  EXPECT_EQ(diagnosis.recoverable(3), kSpBit | kRbx);
  EXPECT_EQ(diagnosis.ofRegisters(3, kRbp), Cause::tableMissing);
}

TEST_F(CfiDiagnosis, ATableWrongForThreeInstructionsIsWrongOnThose) {
  tables[leaf] = tables[leaf] + Bytes{DW_CFA_advance_loc | 2, DW_CFA_def_cfa_offset, 8,
                                      DW_CFA_advance_loc | 3, DW_CFA_def_cfa_offset, 16};
  std::string firstSteps;
  for (Word offset = 0; offset < 8; ++offset) {
    sample.registers[kX64.pc] = kBias + entry(leaf) + offset;
    firstSteps += steps()[0];
  }
  EXPECT_EQ(firstSteps, "uuwwwuuu");
}

TEST_F(CfiDiagnosis, TheChainMustEndWhereItEnds) {
  tables[start] = {};
  EXPECT_EQ(steps(), "uuuw");
  tables.erase(start);
  EXPECT_EQ(steps(), "uuum");
  tables[outer] = {DW_CFA_undefined, 16};
  EXPECT_EQ(steps(), "uuwm");
}

TEST_F(CfiDiagnosis, ACutStackIsTheSamplesFaultButAWildCfaIsNot) {
  sample.regions[0].bytes.resize(40);
  EXPECT_EQ(steps(), "uusu");
  EXPECT_EQ(diagnosis.recoverable(3), kSpBit | kRbx | kRbp);
  tables[outer] = {DW_CFA_def_cfa_offset, 0x80, 0x40};
  EXPECT_EQ(steps(), "uuwu");
}

TEST_F(CfiDiagnosis, AMalformedTableIsWrong) {
  tables[middle] = {DW_CFA_restore_state};
  EXPECT_EQ(steps(), "uwwu");
}

TEST_F(CfiDiagnosis, DataFromTheFileMayBeOutOfDate) {
  tables[leaf] = tables[leaf] + Bytes{DW_CFA_expression, 16} + block(Bytes{DW_OP_addr} + fixed(kGot, 8));
  EXPECT_EQ(steps(), "suuu");
}

TEST_F(CfiDiagnosis, RulesReadTheCalleesRegisters) {
  sample.registers[DwarfReg{0}] = afterCall(middle);
  sample.registers[DwarfReg{3}] = kStack + 16;
  sample.registers[DwarfReg{6}] = 0xb1;
  tables[leaf] = {DW_CFA_val_offset_sf, 7, 0x7f, DW_CFA_register,       16, 0, DW_CFA_register, 3, 6,
                  DW_CFA_register,      6, 3,    DW_CFA_val_expression, 0,  1, DW_OP_lit0};
  EXPECT_EQ(steps(), "uuuu");
  EXPECT_EQ(diagnosis.recoverable(1), kSpBit | kRbx | kRbp);
}

TEST_F(CfiDiagnosis, OnlyASignalFrameMakesTheNextPcExact) {
  movePc(middle, entry(middle) + 1, FrameKind::planted);
  movePc(outer, entry(outer), FrameKind::interrupted);
  EXPECT_EQ(steps(), "uuwu");
  signalFrame = middle;
  EXPECT_EQ(steps(), "uuuu");
}

TEST_F(CfiDiagnosis, APlantedFrameNeedsATableThatStartsEarly) {
  movePc(middle, entry(middle), FrameKind::planted);
  EXPECT_EQ(steps(), "uwwu");
  // With no table of its own, it inherits that of the function before it.
  movePc(middle, entry(start) + 16, FrameKind::planted);
  EXPECT_EQ(steps(), "ummu");
}

TEST(CfiSignedReturn, IsStrippedOnlyWhereTheTableSaysSo) {
  const auto steps = [](const Bytes& instructions) {
    const Bytes table = SectionBuilder()
                            .cie({.returnColumn = 30, .instructions = {DW_CFA_def_cfa, 31, 0}})
                            .fde(kText, 8, instructions)
                            .fde(kText + 8, 8, {DW_CFA_undefined, 30})
                            .bytes;
    const Layout layout{{{makeImage(kArm64, {{".eh_frame", kEhFrame, table}})}}};
    Sample sample;
    sample.registers[kArm64.pc] = kText;
    sample.registers[DwarfReg{30}] = 0x0012'0000'0000'0000 + kText + 16;
    const Chain chain{{{.pc = kText + 16}}};
    return stepsOf(Diagnoser(kArm64, kArm64.signatureMask, {&layout, 1}).diagnose(0, sample, chain), chain);
  };
  EXPECT_EQ(steps({DW_CFA_AARCH64_negate_ra_state}), "uu");
  EXPECT_EQ(steps({DW_CFA_val_expression, 34, 1, DW_OP_lit1}), "uu");
  EXPECT_EQ(steps({DW_CFA_val_expression, 34, 1, DW_OP_lit0}), "wu");
  EXPECT_EQ(steps({}), "wu");
}

}  // namespace
}  // namespace unwindcheck::cfi
