#include "judge/judge.hpp"

#include <map>

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr RegisterSet kFirst = 1;
constexpr RegisterSet kSecond = 2;
constexpr RegisterSet kAll = kSpBit | kFirst | kSecond;

// Blames the unwinder unless told otherwise.
struct GivenBlame : Blame {
  Cause ofStep(std::size_t chain, std::size_t frame) override {
    ++questions;
    return steps[{chain, frame}];
  }
  Cause ofRegisters(std::size_t /*chain*/, std::size_t /*frame*/, RegisterSet set) override {
    ++questions;
    return registers[set];
  }
  RegisterSet recoverable(std::size_t /*chain*/, std::size_t /*frame*/) override {
    ++questions;
    return given;
  }

  std::map<std::pair<std::size_t, std::size_t>, Cause> steps;
  std::map<RegisterSet, Cause> registers;
  RegisterSet given = kAll;
  int questions = 0;
};

Frame frameAt(Address pc) { return {.pc = pc, .sp = pc + 1, .known = kAll, .saved = {pc + 2, pc + 3}}; }

struct JudgeTest : ::testing::Test {
  Judgement judged(Outcome outcome = Outcome::answered) {
    return Judge(backend).judge(frameAt(0x100), truth, {outcome, answer}, blame);
  }

  BackendIdentity backend{.reportsSp = true, .reportsRegisters = true};
  Truth truth{{Chain{{frameAt(0x400), frameAt(0x300), frameAt(0x200)}}}};
  std::vector<Frame> answer{frameAt(0x100), frameAt(0x200), frameAt(0x300), frameAt(0x400)};
  GivenBlame blame;
};

TEST_F(JudgeTest, AnExactAnswerNeedsNoDiagnosis) {
  EXPECT_EQ(judged().verdict, Verdict::exact);
  EXPECT_THAT(judged().faults, IsEmpty());
  EXPECT_EQ(blame.questions, 0);
}

TEST_F(JudgeTest, APrefixIsTruncatedByTheStepOutOfItsLastFrame) {
  answer.resize(2);
  blame.steps[{0, 1}] = Cause::tableMissing;
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::truncated, Cause::tableMissing, 2}));
}

TEST_F(JudgeTest, NoTableExcusesFrameZero) {
  blame.steps[{0, 0}] = Cause::tableMissing;
  ++answer[0].pc;
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::wrongFrame, Cause::unwinder, 0}));
  answer.clear();
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::truncated, Cause::unwinder, 0}));
}

TEST_F(JudgeTest, OnlyTheFirstWrongPcCounts) {
  answer.erase(answer.begin() + 1);
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::wrongFrame, Cause::unwinder, 1}));
}

TEST_F(JudgeTest, AFrameBeyondTheOutermostIsAnOverrun) {
  answer.push_back(answer.back());
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::overrun, Cause::unwinder, 4}));
  EXPECT_GE(frameLimitFor(truth), answer.size());
}

TEST_F(JudgeTest, OneBadRegisterMasksNothing) {
  for (std::size_t frame = 1; frame < 4; ++frame) answer[frame].known = kSpBit | kSecond;
  ++answer[2].sp;
  ++answer[3].pc;
  EXPECT_EQ(judged().verdict, Verdict::wrongFrame);
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::missingRegister, Cause::unwinder, 1, kFirst},
                                           Fault{Verdict::wrongRegister, Cause::unwinder, 2, kSpBit},
                                           Fault{Verdict::wrongFrame, Cause::unwinder, 3}));
}

TEST_F(JudgeTest, ARegisterFailsAgainOnlyAfterItWasRight) {
  for (const int frame : {0, 1, 3}) answer[frame].saved[1] = 0;
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::wrongRegister, Cause::unwinder, 0, kSecond},
                                           Fault{Verdict::wrongRegister, Cause::unwinder, 3, kSecond}));
}

TEST_F(JudgeTest, EachCauseHasItsOwnFault) {
  std::swap(answer[1].saved[0], answer[1].saved[1]);
  blame.registers[kFirst] = Cause::tableWrong;
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::wrongRegister, Cause::unwinder, 1, kSecond},
                                           Fault{Verdict::wrongRegister, Cause::tableWrong, 1, kFirst}));
}

TEST_F(JudgeTest, ARegisterIsMissingOnlyIfTheTablesGiveIt) {
  answer[1].known = kSpBit | kSecond;
  EXPECT_EQ(judged().verdict, Verdict::missingRegister);
  blame.given = kSpBit | kSecond;
  EXPECT_EQ(judged().verdict, Verdict::exact);
}

TEST_F(JudgeTest, ARegisterThatTheCalleeDoesNotHandBackIsNotJudged) {
  answer[1].saved[0] = 0;
  EXPECT_EQ(judged().verdict, Verdict::wrongRegister);
  truth.chains[0].callers.back().known = kSpBit | kSecond;
  EXPECT_EQ(judged().verdict, Verdict::exact);
}

TEST_F(JudgeTest, OnlyDeclaredCapabilitiesAreJudged) {
  answer[1].known = 0;
  backend.reportsRegisters = false;
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::missingRegister, Cause::unwinder, 1, kSpBit}));
  backend.reportsSp = false;
  EXPECT_EQ(judged().verdict, Verdict::exact);
}

TEST_F(JudgeTest, TheBestOfSeveralChainsCounts) {
  truth.chains.insert(truth.chains.begin(), Chain{{frameAt(0x400)}});
  EXPECT_EQ(judged().verdict, Verdict::exact);
  answer.pop_back();
  EXPECT_EQ(judged().verdict, Verdict::truncated);
  EXPECT_EQ(judged().chain, 1);
}

TEST_F(JudgeTest, TablesThatReachOneOfTheChainsLeaveNoExcuse) {
  truth.chains.push_back({{frameAt(0x400)}});
  blame.steps[{0, 0}] = Cause::tableWrong;
  answer.resize(1);
  EXPECT_THAT(judged().faults, ElementsAre(Fault{Verdict::truncated, Cause::unwinder, 1}));
}

TEST_F(JudgeTest, CrashAndTimeoutStayApart) {
  EXPECT_EQ(judged(Outcome::crash).verdict, Verdict::crash);
  EXPECT_EQ(judged(Outcome::timeout).verdict, Verdict::timeout);
}

}  // namespace
}  // namespace unwindcheck
