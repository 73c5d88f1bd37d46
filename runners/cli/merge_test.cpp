// `check --shard` and `merge` as a user runs them.
#include <fmt/core.h>

#include "judge/baseline_store.hpp"
#include "judge/shards.hpp"
#include "report/json_reader.hpp"
#include "report/json_report.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

struct MergeTest : ::testing::Test {
  // A few recordings, on which this backend has findings that the baseline does not list.
  CommandResult check(const std::string& name, Words more, const std::string& backend = "frame-pointer") {
    more.insert(more.begin(),
                {"check", "--backend", backend, "--baseline", baseline, "--json", folder / name});
    more.insert(more.end(), selection.begin(), selection.end());
    return runTool(more);
  }

  CommandResult merge(const Words& names, Words more = {}) {
    more.insert(more.begin(), {"merge", "--json", folder / "merged"});
    for (const std::string& name : names) more.push_back(folder / name);
    return runTool(more);
  }

  void setBaseline(const std::string& function) {
    writeFileAtomically(baseline,
                        asBytes(fmt::format("format = 1\n[[known]]\nreason = 'r'\nfindings = ["
                                            "'frame-pointer:i686:compiled/callee_saved:{}:crash:unwinder']\n",
                                            function)));
  }

  void SetUp() override { setBaseline("gone"); }

  ScratchDirectory folder;
  Path baseline = folder / "the baseline.toml";
  Words selection{"--case", "compiled/callee_saved"};
};

TEST_F(MergeTest, GivesTheUnshardedReportsWhateverTheShardsAndJobs) {
  const auto formats = [&](const std::string& name, Words more) {
    for (const std::string format : {"junit", "markdown", "html"})
      more.insert(more.end(), {"--" + format, folder / fmt::format("{}.{}", name, format)});
    return more;
  };
  const auto expectAsWhole = [&](const std::string& name) {
    for (const std::string format : {"", ".junit", ".markdown", ".html"})
      EXPECT_TRUE(readFile(folder / (name + format)) == readFile(folder / ("whole" + format)))
          << name << format;
  };
  const CommandResult whole = check("whole", formats("whole", {"--strict", "-j1"}));
  ASSERT_EQ(whole.status.code, 1) << whole.errors;
  ASSERT_THAT(whole.output, HasSubstr(" 1 fixed (--strict)"));
  check("jobs", formats("jobs", {"--strict", "-j7"}));
  expectAsWhole("jobs");
  const std::size_t recordings = selectRecordings({.caseGlobs = {selection[1]}}).size();
  for (const std::size_t count : {std::size_t{1}, std::size_t{2}, recordings + 1}) {
    Words names;
    for (std::size_t index = count; index > 0; --index) {
      names.push_back(fmt::format("shard {}", index));
      const CommandResult shard =
          check(names.back(), formats("shard", {"--strict", "--shard", fmt::format("{}/{}", index, count)}));
      ASSERT_THAT(shard.status.describe(), ::testing::AnyOf("exit status 0", "exit status 1"))
          << shard.errors;
    }
    const CommandResult merged = merge(names, formats("merged", {}));
    EXPECT_EQ(merged.status.code, 1) << merged.errors;
    EXPECT_EQ(merged.output, whole.output);
    expectAsWhole("merged");
  }
}

TEST_F(MergeTest, RefusesShardsThatAreNotOneCheck) {
  check("1", {"--shard", "1/2"});
  check("2", {"--shard", "2/2"});
  expectRefusal(merge({"2"}), "shard 1/2 is missing");
  expectRefusal(merge({"1", "2", "1"}), "both hold shard 1/2");
  expectRefusal(merge({"1", "2"}, {"--html", folder / "2"}), "would overwrite");
  expectRefusal(merge({"1", "the baseline.toml"}), "not a usable report");
  const auto expectMismatch = [&](const Words& options, const std::string& cause,
                                  const char* backend = "frame-pointer") {
    check("2", options, backend);
    expectRefusal(merge({"1", "2"}), cause);
  };
  expectMismatch({}, "not the report of a shard");
  expectMismatch({"--shard", "2/3"}, "number of shards");
  expectMismatch({"--shard", "2/2", "--strict"}, "--strict");
  expectMismatch({"--shard", "2/2", "--arch", "i686"}, "selection");
  expectMismatch({"--shard", "2/2"}, "backends (frame-pointer 1 against reference 1)", "reference");
  setBaseline("other");
  expectMismatch({"--shard", "2/2"}, "baseline");
  setBaseline("gone");
  std::filesystem::create_directory(folder / "copies");
  for (const SelectedRecording& recording : selectRecordings({.caseGlobs = {selection[1]}}))
    copy(recording.path, folder / "copies");
  selection = {folder / "copies"};
  expectMismatch({"--shard", "2/2"}, "corpus");
  EXPECT_FALSE(exists(folder / "merged"));
  for (const char* shard : {"0/2", "3/2", "2", "1/2/3", "a/b", ""})
    expectRefusal(check("x", {"--shard", shard}), "--shard");
  expectRefusal(check("x", {"--shard", "1/2", "--update-baseline"}), "excludes");
}

TEST(Shards, AreBalancedAndIgnoreTheLengthOfBuiltRecordings) {
  std::vector<SelectedRecording> here;
  for (std::uint64_t i = 1; i <= 100; ++i)
    here.push_back(
        {"", i % 10 == 0 ? Origin::built : Origin::committed, allArchs()[0], std::to_string(i), i * i});
  std::vector<SelectedRecording> there(here.rbegin(), here.rend());
  for (SelectedRecording& recording : there) recording.samples *= recording.origin == Origin::built ? 3 : 1;
  std::multiset<std::string> all;
  for (std::uint32_t index = 1; index <= 5; ++index) {
    std::set<std::string> names[2];
    std::uint64_t samples = 0;
    for (const SelectedRecording& recording : recordingsOf({index, 5}, here)) {
      names[0].insert(recording.caseName);
      samples += recording.origin == Origin::committed ? recording.samples : 0;
    }
    for (const SelectedRecording& recording : recordingsOf({index, 5}, there))
      names[1].insert(recording.caseName);
    EXPECT_EQ(names[0], names[1]);
    EXPECT_NEAR(static_cast<double>(samples), 60'000, 2'000);
    all.insert(names[0].begin(), names[0].end());
  }
  EXPECT_EQ(all.size(), 100U);
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), 100U);
}

// One case for each shard. A pattern that one shard needs looks gone to the next, and h runs in only one.
TEST(Shards, CallFixedOnlyWhatTheWholeCheckDoes) {
  const ScratchDirectory folder;
  writeFileAtomically(folder / "b.toml", asBytes(R"(format = 1
[[known]]
reason = "r"
findings = ["x:i686:*:f:crash:unwinder", "x:i686:*:g:crash:unwinder", "x:i686:*:h:crash:unwinder",
  "x:i686:*:never:crash:unwinder", "x:i686:?:g:timeout:unwinder", "x:i686:c:f:truncated:unwinder #1=0",
  "x:i686:removed:f:truncated:unwinder #1=0"]
)"));
  const Arch* arch = &archNamed("i686");
  const auto runOf = [&](const char* name, Origin origin, const char* failing) {
    unwindcheck::Run run{
        .backend = {"x", "1"}, .arch = arch, .caseName = name, .recording = name, .origin = origin};
    run.findings.push_back({FindingId::parse(fmt::format("x:i686:{}:{}:unwinder", name, failing)), 1});
    return run;
  };
  const std::vector runs{runOf("a", Origin::built, "f:crash"), runOf("b", Origin::built, "g:timeout"),
                         runOf("c", Origin::committed, "f:truncated")};
  Scope scope{true, [](const auto& run) {
                return run.caseName == "a" ? Words{"f", "g"} : Words{"f", "g", "h"};
              }};
  BaselineStore store(folder / "b.toml", "", false);
  const Results whole = store.gate(runs, scope);
  Words fixed;
  for (const Finding& finding : whole.fixed) fixed.push_back(finding.id.caseName + ':' + finding.id.function);
  EXPECT_THAT(fixed, ElementsAre("*:g", "*:h", "removed:f"));

  std::vector<ShardReport> shards;
  for (std::uint32_t index = 1; index <= 3; ++index) {
    ShardNotes notes{{index, 3}};
    scope.votes = &notes.patterns;
    scope.elsewhere = {{arch, "a"}, {arch, "b"}, {arch, "c"}};
    scope.elsewhere.erase({arch, runs[index - 1].caseName});
    Results results = store.gate({runs[index - 1]}, scope);
    ASSERT_EQ(results.fixed.size(), 1U);
    EXPECT_EQ(results.fixed[0].id.caseName, "removed");
    results.shard = notes;
    shards.push_back({"", parseJsonReport(jsonReport(results), "")});
  }
  EXPECT_EQ(jsonReport(mergeShards(shards)), jsonReport(whole));
}

}  // namespace
}  // namespace unwindcheck
