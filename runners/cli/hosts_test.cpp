// `check --host`, with the real unwinders under the real QEMU; and the other things that a backend may
// declare.
#include <nlohmann/json.hpp>

#include "backends/built_in.hpp"
#include "judge/shell_words.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

struct HostsTest : ::testing::Test {
  CommandResult check(Words words) {
    words.insert(words.begin(), {"check", "--json", folder / "report.json"});
    return runTool(words);
  }
  CommandResult checkFaulty(const Words& mode, Words words) {
    words.insert(words.end(),
                 {"--backend-command", joinShellWords({FAULTY_BACKEND}) + ' ' + joinShellWords(mode)});
    return check(words);
  }
  Json report(const char* part) const { return Json::parse(readFile(folder / "report.json"))[part]; }

  ScratchDirectory folder;
};

TEST_F(HostsTest, RegmapPassesOnAllNinePairsAndOnlyLibunwindOnI686DependsOnItsHost) {
  const CommandResult result = check(
      {"--case", "regmap/*", "--host", "all", "--backend", "libdw", "--backend", "libunwind", "--strict"});
  ASSERT_TRUE(result.status.succeeded()) << result.output << result.errors;
  EXPECT_THAT(result.output, HasSubstr("libunwind: samples whose answer no other host gives"));

  std::set<std::string> pairs;
  std::set<std::string> dependent;
  for (const Json& run : report("runs")) {
    const std::string pair = fmt::format("{} on {} for {}", run["backend"].get<std::string>(),
                                         run["host"].get<std::string>(), run["arch"].get<std::string>());
    if (run["samples"] > 0) pairs.insert(pair);
    if (run.contains("hostDependent")) dependent.insert(pair);
  }
  EXPECT_EQ(pairs.size(), 2 * allArchs().size() * allArchs().size());
  EXPECT_THAT(dependent, ElementsAre("libunwind on i686 for aarch64", "libunwind on i686 for x86_64"));
}

TEST_F(HostsTest, AFaultOfOneHostIsRedAgainstTheBaselineOfAnother) {
  const Words common{"--case",    "regmap/*",  "--arch",     "x86_64",
                     "--backend", "libunwind", "--baseline", folder / "b.toml"};
  const auto with = [&](Words more) {
    more.insert(more.end(), common.begin(), common.end());
    return check(more);
  };
  ASSERT_TRUE(with({"--update-baseline"}).status.succeeded());
  EXPECT_TRUE(with({"--host", "arm64"}).status.succeeded());
  EXPECT_EQ(with({"--host", "i386"}).status.code, 1);

  const std::string id = report("findings").at(0)["id"];
  EXPECT_THAT(id, StartsWith("libunwind@i686:x86_64:regmap/"));
  EXPECT_THAT(runTool({"explain", id}).output, HasSubstr("Cause: "));
}

TEST_F(HostsTest, BadUsesAreRefused) {
  EXPECT_THAT(check({"--host", "mips"}).errors, HasSubstr("unknown architecture 'mips'"));
  EXPECT_THAT(checkFaulty({"none"}, {"--host", "i686"}).errors, HasSubstr("--host is for built-in backends"));
  const CommandResult absent = check({"--backend", "reference", "--host", "i686", "--case", "regmap/*"});
  EXPECT_EQ(absent.status.code, 2);
  EXPECT_THAT(absent.errors, HasSubstr("reference on i686 does not support"));
}

TEST_F(HostsTest, AnUnsupportedPairIsShownAndIsNeverAllThatACheckHas) {
  const CommandResult some = checkFaulty({"only-i686"}, {"--case", "compiled/leaf"});
  EXPECT_THAT(some.output, HasSubstr("2 unsupported pairs left out"));
  EXPECT_EQ(report("unsupported").at(0)["reason"], "it takes only i686");
  for (const Json& run : report("runs")) EXPECT_EQ(run["arch"], "i686");

  EXPECT_EQ(checkFaulty({"only-i686"}, {"--case", "compiled/leaf", "--arch", "aarch64", "--backend", "libdw"})
                .status.code,
            2);
}

TEST_F(HostsTest, ASampleThatTheAdapterCannotTakeIsNoCrashOfTheUnwinder) {
  const CommandResult result = checkFaulty({"cannot-take", "--nth", "3"}, {"--case", "compiled/leaf"});
  EXPECT_EQ(result.status.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("cannot take a sample: no room"));
}

TEST_F(HostsTest, ASlowBackendGetsASubsetThatKeepsHandWrittenCode) {
  const auto samplesOf = [&](const std::string& caseName, Words more = {}) {
    more.insert(more.end(), {"--arch", "i686", "--case", caseName});
    const CommandResult result = checkFaulty({"wants-subset"}, more);
    const Json run = report("runs").at(0);
    EXPECT_EQ(run["notChecked"], 0);
    EXPECT_EQ(result.output.find("got a subset") != std::string::npos, run.contains("outsideSubset"));
    return run["samples"].get<int>();
  };
  EXPECT_LT(2 * samplesOf("compiled/recursion"), samplesOf("compiled/recursion", {"--every-sample"}));

  samplesOf("cfi/wrong_on_purpose");
  const Json ofSubset = report("findings");
  samplesOf("cfi/wrong_on_purpose", {"--every-sample"});
  EXPECT_FALSE(ofSubset.empty());
  EXPECT_EQ(ofSubset, report("findings"));
}

}  // namespace
}  // namespace unwindcheck
