#include "report/comparison.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Words = std::vector<std::string>;

// One run of 100 samples. A finding is "FUNCTION:VERDICT FAILURES".
Results reportOf(const Words& findings, const std::string& backend = "one") {
  Run run{
      .backend = {backend, "1", true, true}, .arch = &archNamed("x86_64"), .caseName = "a/b", .pinned = true};
  run.verdicts[Verdict::exact] = 100;
  for (const std::string& text : findings) {
    const std::vector<std::string_view> parts = split(text, ' ');
    Finding finding{FindingId::parse(fmt::format("{}:x86_64:a/b:{}:unwinder", backend, parts[0]))};
    parseFailure(*run.arch, parts[1], finding.failures);
    finding.samples = samplesOf(finding.failures).size();
    finding.registers = finding.failures.begin()->first.registers;
    run.findings.push_back(finding);
  }
  return {{run}};
}

Words changes(const Results& before, const Results& after) {
  const ReportComparison comparison = compare(before, after);
  Words lines;
  const auto add = [&](std::string_view kind, const std::vector<Change>& list) {
    for (const Change& change : list)
      lines.push_back(
          fmt::format("{} {} {} {}", kind, change.finding->id.function, change.samples, change.where));
  };
  add("broke", comparison.broke);
  add("worse", comparison.worse);
  add("fixed", comparison.fixed);
  add("better", comparison.better);
  return lines;
}

Words changes(const Words& before, const Words& after) { return changes(reportOf(before), reportOf(after)); }

TEST(ReportComparison, FollowsEachSampleAndRegister) {
  EXPECT_THAT(changes(Words{"f:truncated #1=1-5"}, {"f:truncated #1=1-5"}), IsEmpty());
  EXPECT_THAT(changes(Words{"f:truncated #1=1-5"}, {"g:truncated #1=8"}),
              ElementsAre("broke g 1 #1=8", "fixed f 5 #1=1-5"));
  EXPECT_THAT(changes(Words{"f:truncated #1=1-5"}, {"f:truncated #1=2-6"}),
              ElementsAre("worse f 1 #1=6", "better f 1 #1=1"));
  EXPECT_THAT(changes(Words{"f:wrong-register #1,rbx=1"}, {"f:wrong-register #1,rbx,rbp=1"}),
              ElementsAre("worse f 1 #1,rbp=1"));
}

TEST(ReportComparison, AMilderOrLaterFaultIsNoRegression) {
  EXPECT_THAT(changes(Words{"f:wrong-frame #1=1"}, {"f:truncated #1=1"}), ElementsAre("better f 1 #1=1"));
  EXPECT_THAT(changes(Words{"f:truncated #1=1"}, {"f:wrong-frame #1=1"}), ElementsAre("worse f 1 #1=1"));
  EXPECT_THAT(changes(Words{"f:truncated #1=1"}, {"g:wrong-frame #2=1"}), ElementsAre("fixed f 1 #1=1"));
  // Nor is a fault mended by one that hides it.
  EXPECT_THAT(changes(Words{"g:wrong-register #2,rbx=1"}, {"f:crash #0=1"}), ElementsAre("broke f 1 #0=1"));
}

TEST(ReportComparison, TwoBackendsMeetOnWhatBothReport) {
  const Results full = reportOf({"f:missing-register #1,rbx=1", "g:wrong-register #1,sp=2"});
  Results plain = reportOf({}, "other");
  plain.runs[0].backend.reportsRegisters = false;
  EXPECT_THAT(changes(plain, full), ElementsAre("broke g 1 #1,sp=2"));
}

TEST(ReportComparison, CountsServeWhereSamplesAreNotListed) {
  Results after = reportOf({"f:truncated #1=11-17"});
  after.runs[0].pinned = false;
  EXPECT_THAT(changes(reportOf({"f:truncated #1=1-5"}), after), ElementsAre("worse f 2 "));
  after.runs[0].verdicts[Verdict::exact] = 200;
  EXPECT_THAT(changes(reportOf({"f:truncated #1=1-5"}), after), IsEmpty());
}

TEST(ReportComparison, WhatWasNotRunIsNotFixed) {
  Results before = reportOf({"f:truncated #1=1"});
  Results after = reportOf({});
  after.runs[0].notChecked = 50;
  before.runs.push_back(before.runs[0]);
  before.runs[1].caseName = "a/c";
  EXPECT_THAT(changes(before, after), IsEmpty());
  EXPECT_TRUE(compare(before, after).isIncomplete());
  EXPECT_THAT(comparisonText(compare(before, after), 10),
              AllOf(HasSubstr("only in the first report\n  one 1 on x86_64: a/c\n"), HasSubstr("hung")));
  after.runs[0].caseName = "a/d";
  EXPECT_THAT([&] { compare(before, after); }, failsWith("no run in common"));
}

}  // namespace
}  // namespace unwindcheck
