#include <fmt/format.h>

#include "judge/baseline_store.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Lines = std::vector<std::string>;

// Lines here leave out the backend and the architecture.
constexpr std::string_view kPrefix = "b:x86_64:";

// A run of the case "c".
Run runWith(const Lines& findings, Origin origin = Origin::committed) {
  Run run{.backend = {"b", "1.0"},
          .host = "x86_64",
          .arch = &archNamed("x86_64"),
          .caseName = "c",
          .origin = origin};
  run.pinned = origin != Origin::built;
  for (const std::string& line : findings) {
    const BaselineEntry entry = BaselineEntry::parse(fmt::format("{}c:{}", kPrefix, line));
    Finding& finding = run.findings.emplace_back(entry.id, samplesOf(entry.pinned).size(), 0, entry.pinned);
    for (const auto& [site, samples] : entry.pinned) finding.registers |= site.registers;
  }
  return run;
}

Baseline baselineWith(const Lines& entries) {
  Baseline baseline{.groups = {{"old"}}};
  for (const std::string& line : entries)
    baseline.groups[0].entries.push_back(BaselineEntry::parse(std::string(kPrefix) + line));
  return baseline;
}

Scope scopeOf(bool everyCase) {
  return {everyCase, [](const Run&) { return Lines{"f", "g"}; }};
}

// "new", "known" or "fixed" for each finding, with what it gained (+) and lost (-).
Lines gated(Run run, const Lines& entries, bool everyCase = false) {
  const std::vector<Finding> fixed = gate(std::array{&run}, baselineWith(entries), scopeOf(everyCase));
  Lines result;
  for (const Finding& finding : run.findings) {
    result.push_back((finding.isNew() ? "new" : "known") +
                     (finding.worse.empty() ? "" : " +" + finding.worse) +
                     (finding.better.empty() ? "" : " -" + finding.better));
  }
  result.insert(result.end(), fixed.size(), "fixed");
  return result;
}

Lines updated(Baseline& baseline, Run run, const std::string& reason = "") {
  update(baseline, std::array{&run}, scopeOf(false), reason);
  Lines result;
  for (const ReasonGroup& group : parseBaseline(formatBaseline(baseline), "").groups) {
    for (const BaselineEntry& entry : group.entries)
      result.push_back(entry.text().substr(kPrefix.size()) + " | " + group.reason);
  }
  return result;
}

Run onI686(Run run) {
  run.host = "i686";
  run.isUnusualHost = true;
  for (Finding& finding : run.findings) finding.id.host = run.host;
  return run;
}

TEST(Gate, AnotherHostIsHeldToTheSameEntriesAndCannotMendThem) {
  const Lines entries{"c:f:truncated:unwinder #2=3-5"};
  EXPECT_THAT(gated(onI686(runWith({"f:truncated:unwinder #2=3-4"})), entries), ElementsAre("known"));
  EXPECT_THAT(gated(onI686(runWith({"f:truncated:unwinder #2=3-6"})), entries), ElementsAre("new +#2=6"));
  EXPECT_THAT(gated(onI686(runWith({})), entries), IsEmpty());
}

TEST(Gate, AnUpdateListsOnlyWhereAHostDiffersAndThatExcusesNoOther) {
  auto usual = runWith({"f:truncated:unwinder #2=3", "g:truncated:unwinder #1=7"});
  auto other = onI686(runWith({"f:truncated:unwinder #2=3", "g:truncated:unwinder #1=7-8"}));
  Baseline baseline;
  update(baseline, std::array{&other, &usual}, scopeOf(false), "why");
  Lines entries;
  for (const BaselineEntry& entry : baseline.groups.at(0).entries) entries.push_back(entry.text());
  EXPECT_THAT(entries,
              ElementsAre("b:x86_64:c:f:truncated:unwinder #2=3", "b:x86_64:c:g:truncated:unwinder #1=7",
                          "b@i686:x86_64:c:g:truncated:unwinder #1=7-8"));

  auto worse = runWith({"g:truncated:unwinder #1=7-8"});
  gate(std::array{&worse, &other}, baseline, scopeOf(false));
  EXPECT_TRUE(worse.findings[0].isNew());
  EXPECT_FALSE(other.findings[1].isNew());
}

TEST(Gate, PinsSamplesFramesAndRegisters) {
  const auto against = [](const std::string& pins) {
    return gated(runWith({"f:wrong-register:unwinder " + pins}),
                 {"c:f:wrong-register:unwinder #2,rbx,r12=3-5"});
  };
  EXPECT_THAT(against("#2,rbx,r12=3-5"), ElementsAre("known"));
  EXPECT_THAT(against("#2,rbx,r12=3-6"), ElementsAre("new +#2,rbx=6 #2,r12=6"));
  EXPECT_THAT(against("#2,rbx,r12=3-4 #2,rbx,r12,r13=5"), ElementsAre("new +#2,r13=5"));
  EXPECT_THAT(against("#1,rbx=3 #2,rbx,r12=3-5"), ElementsAre("new +#1,rbx=3"));
  EXPECT_THAT(against("#2,rbx,r12=3-4 #2,rbx=5"), ElementsAre("known -#2,r12=5"));
}

TEST(Gate, AWorseVerdictIsNew) {
  EXPECT_THAT(gated(runWith({"f:wrong-frame:unwinder #1=3"}), {"c:f:truncated:unwinder #1=3"}),
              ElementsAre("new", "fixed"));
}

TEST(Gate, APastedIdTakesTheWholeFinding) {
  EXPECT_THAT(gated(runWith({"f:wrong-register:unwinder #1,rbx=3"}), {"c:f:wrong-register:unwinder"}),
              ElementsAre("known"));
}

TEST(Gate, TheCauseDecidesOnlyForARecordingThatTheBaselineDoesNotKnow) {
  const Lines findings{"f:truncated:table-missing #1=3", "f:truncated:unwinder #1=4",
                       "f:crash:table-missing #0=5"};
  EXPECT_THAT(gated(runWith(findings), {}), ElementsAre("new", "new", "new"));
  EXPECT_THAT(gated(runWith(findings, Origin::own), {}), ElementsAre("known", "new", "new"));
  EXPECT_THAT(gated(runWith(findings, Origin::own), {"c:f:truncated:unwinder"}),
              ElementsAre("new", "known", "new"));
}

TEST(Gate, PatternsPinRegistersAndSpareCommittedRecordings) {
  const Lines findings{"f:missing-register:unwinder #1,rbx=3", "g:missing-register:unwinder #1,rbx,r12=4"};
  const Lines entries{"*:*:missing-register:unwinder rbx"};
  EXPECT_THAT(gated(runWith(findings, Origin::built), entries), ElementsAre("known", "new +r12"));
  EXPECT_THAT(gated(runWith(findings), entries), ElementsAre("new", "new"));
}

TEST(Gate, OnlyWhatWasRunCanBeFixed) {
  const auto built = runWith({}, Origin::built);
  EXPECT_THAT(gated(built, {"c:f:overrun:unwinder"}), ElementsAre("fixed"));
  EXPECT_THAT(gated(built, {"c:never_ran:overrun:unwinder"}), IsEmpty());
  EXPECT_THAT(
      gated(built, {"other:f:overrun:unwinder", "*:*:overrun:unwinder", "gone:f:overrun:unwinder #1=1"}),
      IsEmpty());
  EXPECT_THAT(gated(built, {"other:f:overrun:unwinder"}, true), IsEmpty());
  EXPECT_THAT(gated(built, {"*:*:overrun:unwinder", "gone:f:overrun:unwinder #1=1"}, true),
              ElementsAre("fixed", "fixed"));
  auto cutShort = built;
  cutShort.notChecked = 1;
  EXPECT_THAT(gated(cutShort, {"c:f:overrun:unwinder"}), IsEmpty());
}

TEST(Update, KeepsReasonsAndWhatWasNotRun) {
  Baseline baseline = baselineWith(
      {"c:f:overrun:unwinder #1=1", "c:gone:overrun:unwinder #1=2", "other:f:overrun:unwinder #1=1"});
  const auto run =
      runWith({"f:overrun:unwinder #1=1-2", "g:overrun:unwinder #1=3", "h:overrun:table-wrong #1=4"});
  EXPECT_THAT(updated(baseline, run),
              ElementsAre("c:f:overrun:unwinder #1=1-2 | old", "other:f:overrun:unwinder #1=1 | old",
                          "c:g:overrun:unwinder #1=3 | not yet explained",
                          fmt::format("c:h:overrun:table-wrong #1=4 | {}", sentenceOf(Cause::tableWrong))));
  EXPECT_THAT(updated(baseline, run, "why"), ::testing::IsSupersetOf({"c:f:overrun:unwinder #1=1-2 | old",
                                                                      "c:g:overrun:unwinder #1=3 | why"}));
}

TEST(Update, WritesNoSampleNumbersForBuiltRecordings) {
  Baseline baseline = baselineWith({"*:*:missing-register:unwinder rbx"});
  const auto run = runWith({"f:missing-register:unwinder #1,rbx=3", "g:missing-register:unwinder #1,r12=4"},
                           Origin::built);
  EXPECT_THAT(updated(baseline, run, "why"), ElementsAre("*:*:missing-register:unwinder rbx | old",
                                                         "c:g:missing-register:unwinder r12 | why"));
}

TEST(Update, APatternReplacesEntriesThatHaveNoReasonYet) {
  const auto run = runWith({"f:overrun:unwinder #1=3"}, Origin::built);
  Baseline baseline;
  updated(baseline, run);
  baseline.groups.push_back(baselineWith({"*:*:overrun:unwinder"}).groups[0]);
  EXPECT_THAT(updated(baseline, run), ElementsAre("*:*:overrun:unwinder | old"));
}

TEST(Update, RemembersAUsersRecordingThatHasNoFinding) {
  Baseline baseline;
  updated(baseline, runWith({}, Origin::own));
  auto later = runWith({"f:truncated:table-missing #1=3"}, Origin::own);
  gate(std::array{&later}, parseBaseline(formatBaseline(baseline), ""), scopeOf(false));
  EXPECT_TRUE(later.findings[0].isNew());
}

TEST(BaselineStore, PicksTheFileByVersion) {
  const ScratchDirectory folder;
  std::vector runs{runWith({"f:overrun:unwinder #1=1"})};
  EXPECT_THAT(BaselineStore({}, folder.path(), true).update(runs, {}, ""),
              ElementsAre(folder / "b-1.0.toml"));
  EXPECT_THAT(BaselineStore({}, folder.path(), true).update(runs, {}, ""), IsEmpty());
  EXPECT_FALSE(BaselineStore({}, folder.path(), false).gate(runs, {}).runs[0].findings[0].isNew());
  runs[0].backend.version = "1.1";
  const Results results = BaselineStore({}, folder.path(), false).gate(runs, {});
  EXPECT_TRUE(results.runs[0].findings[0].isNew());
  EXPECT_THAT(results.withoutBaseline, ElementsAre(runs[0].backend));
}

TEST(BaselineStore, SplitsALargeBaselineByArchitecture) {
  const ScratchDirectory folder;
  std::vector runs{runWith({std::string(kMaxBaselineBytes, 'f') + ":overrun:unwinder #1=1"})};
  BaselineStore({}, folder.path(), true).update(runs, {}, "");
  EXPECT_FALSE(exists(folder / "b-1.0.toml"));
  EXPECT_THAT(readFile(folder / "b-1.0.i686.toml"), Not(HasSubstr("overrun")));
  EXPECT_FALSE(BaselineStore({}, folder.path(), false).gate(runs, {}).runs[0].findings[0].isNew());
}

}  // namespace
}  // namespace unwindcheck
