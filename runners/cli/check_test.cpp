// `check` as a user runs it, with libdw made faulty on purpose.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/shell_words.hpp"
#include "recording/reader.hpp"
#include "recording/writer.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

constexpr int kSamples = 8;
constexpr std::string_view kCase = "compiled/callee_saved";

Path committed(std::string_view arch) {
  return shareDirectory() / fmt::format("golden/recordings/{}.{}.ucr", kCase, arch);
}

std::string faulty(const std::string& mode) { return joinShellWords({FAULTY_BACKEND}) + ' ' + mode; }

struct CheckTest : ::testing::Test {
  // A user's recording: a few samples of a committed one, each at another PC and a few calls deep.
  Path excerpt(const std::string& name, std::size_t samples = kSamples) {
    const Recording source(committed(arch));
    RecordingWriter writer(source.arch());
    const std::vector<Layout> layouts = source.loadLayouts();
    for (const Module& module : layouts.at(0).modules) writer.addImage(module.image->bytes());
    EntryReader reader(source);
    for (pcs.clear(); pcs.size() < samples;) {
      const Entry* entry = reader.next();
      if (entry == nullptr) throw Error("{} is too short for these tests", kCase);
      const Address pc = entry->sample.registers[source.arch().pc];
      if (entry->truth.chains[0].callers.size() < 3 || std::ranges::count(pcs, pc) > 0) continue;
      pcs.push_back(pc);
      writer.add(*entry);
    }
    RecordingInfo info = source.info();
    info.name = name;
    writer.save(info, folder / (name + ".ucr"));
    return folder / (name + ".ucr");
  }

  CommandResult check(const std::string& mode, Words more = {}) {
    if (pcs.empty()) excerpt("my program");
    more.insert(more.begin(), {"check", folder.path(), "--backend-command", faulty(mode), "--json", json});
    return runTool(more);
  }

  std::string at(const std::string& mode, std::size_t sample) {
    if (pcs.empty()) excerpt("my program");
    return fmt::format("{} --pc {:#x}", mode, pcs.at(sample));
  }

  Json report() const { return Json::parse(readFile(json)); }

  std::set<std::string> verdictsOf(const std::string& status) const {
    std::set<std::string> verdicts;
    const Json all = report();
    for (const Json& finding : all["findings"]) {
      if (finding["status"] == status) verdicts.insert(finding["verdict"].get<std::string>());
    }
    return verdicts;
  }

  ScratchDirectory folder;
  Path json = folder / "the report.json";
  Path baseline = folder / "the baseline.toml";
  std::string_view arch = "aarch64";
  std::vector<Address> pcs;
};

struct Planted {
  std::string mode;
  std::string verdict;
};

void PrintTo(const Planted& planted, std::ostream* out) { *out << planted.mode; }

struct TheJudgeCanFail : CheckTest, ::testing::WithParamInterface<Planted> {};

TEST_P(TheJudgeCanFail, OnOneSampleOfEachArchitecture) {
  for (const Arch* each : allArchs()) {
    SCOPED_TRACE(arch = each->name);
    excerpt("my program");
    // libdw has faults of its own.
    ASSERT_EQ(check("none", {"--baseline", baseline, "--update-baseline"}).status.code, 0);
    ASSERT_EQ(report()["runs"][0]["pcsRight"], kSamples);

    const CommandResult result = check(at(GetParam().mode, 2), {"--baseline", baseline, "--timeout", "0.5"});
    EXPECT_EQ(result.status.code, 1) << result.errors;
    EXPECT_THAT(result.output, HasSubstr(':' + GetParam().verdict + ":unwinder\n"));
    EXPECT_THAT(verdictsOf("new"), ElementsAre(GetParam().verdict));
    const Json run = report()["runs"][0];
    EXPECT_EQ(run["samples"], kSamples);
    EXPECT_EQ(run["verdicts"][GetParam().verdict], 1);
    EXPECT_GE(run["pcsRight"], kSamples - 1);
  }
}

INSTANTIATE_TEST_SUITE_P(Faults, TheJudgeCanFail,
                         ::testing::Values(Planted{"drops-frame", "wrong-frame"},
                                           Planted{"off-by-one", "wrong-frame"},
                                           Planted{"swaps-registers", "wrong-register"},
                                           Planted{"loops", "overrun"}, Planted{"stops-early", "truncated"},
                                           Planted{"answers-nothing", "truncated"},
                                           Planted{"crashes", "crash"}, Planted{"hangs", "timeout"}));

TEST_F(CheckTest, WithNoBaselineTheUnwindersFaultsAreNew) {
  EXPECT_EQ(check("none").status.code, 0);
  const CommandResult result = check("forgets-registers");
  EXPECT_EQ(result.status.code, 1);
  EXPECT_THAT(verdictsOf("new"), ElementsAre("missing-register"));
  EXPECT_THAT(result.output, HasSubstr("100%   0.00%"));
  EXPECT_THAT(result.output, HasSubstr("--baseline baseline.toml --update-baseline"));
}

TEST_F(CheckTest, TheShippedBaselinesExcuseNothingInAUsersRecording) {
  arch = "x86_64";
  const CommandResult result = runTool({"check", excerpt("mine"), "--backend", "frame-pointer"});
  EXPECT_EQ(result.status.code, 1);
  EXPECT_THAT(result.output, HasSubstr("no baseline for your recordings"));
}

TEST_F(CheckTest, AResultThatDependsOnOrderIsAFinding) {
  EXPECT_EQ(check("none", {"--every-order"}).status.code, 0);
  // Only the recording's own samples may be asked about: 8 shuffled and 8 cold.
  EXPECT_EQ(check("answers-nothing --nth 20", {"--every-order"}).status.code, 0);
  check("stale-cache");
  EXPECT_THAT(verdictsOf("new"), ElementsAre("truncated"));
  const CommandResult result = check("stale-cache", {"--every-order"});
  EXPECT_THAT(verdictsOf("new"), ElementsAre("order-dependent", "truncated"));
  EXPECT_THAT(result.output, HasSubstr("exact in recorded order, truncated when shuffled"));
  // The first sample meets a cold cache in recorded order, and a warm one when shuffled.
  EXPECT_EQ(report()["runs"][0]["verdicts"]["order-dependent"], 1);
}

TEST_F(CheckTest, ABaselineFollowsAFaultFromNewToFixed) {
  const std::string fault = at("answers-nothing", 0);
  EXPECT_EQ(check(fault, {"--baseline", baseline, "--update-baseline", "--reason", "a \"bug\""}).status.code,
            0);
  EXPECT_EQ(check(fault, {"--baseline", baseline, "--strict"}).status.code, 0);
  EXPECT_EQ(report()["findings"][0]["reason"], "a \"bug\"");

  const CommandResult worse = check("answers-nothing", {"--baseline", baseline});
  EXPECT_EQ(worse.status.code, 1);
  EXPECT_THAT(worse.output, HasSubstr("worse than the baseline by #0=1"));

  EXPECT_EQ(check("none", {"--baseline", baseline}).status.code, 0);
  EXPECT_EQ(check("none", {"--baseline", baseline, "--strict"}).status.code, 1);
  EXPECT_THAT(verdictsOf("fixed"), ElementsAre("truncated"));
  EXPECT_EQ(check("none", {"--baseline", baseline, "--strict", "--update-baseline"}).status.code, 0);
  EXPECT_EQ(check(fault, {"--baseline", baseline}).status.code, 1);
}

TEST_F(CheckTest, ABackendThatKeepsHangingIsLeftAndNeverPasses) {
  for (const char* name : {"a", "b", "c"}) excerpt(name);
  writeFileAtomically(baseline, asBytes("format = 1\n[[known]]\nreason = 'r'\n"
                                        "findings = ['faulty:aarch64:*:*:timeout:unwinder']\n"));
  const CommandResult result = check("hangs", {"--baseline", baseline, "--timeout", "0.1", "-j1"});
  EXPECT_EQ(result.status.code, 2);
  EXPECT_THAT(result.output, HasSubstr("21 samples not checked"));
  const Json alone = report();
  EXPECT_EQ(check("hangs", {"--baseline", baseline, "--timeout", "0.1", "-j3"}).output, result.output);
  EXPECT_EQ(report(), alone);
}

TEST_F(CheckTest, TheReportDoesNotDependOnTheJobs) {
  const auto with = [&](const char* jobs) {
    const CommandResult result = runTool({"check", "--case", std::string(kCase), jobs, "--json", json});
    EXPECT_THAT(result.output, HasSubstr("libunwind")) << result.errors;
    return result.output + readFile(json);
  };
  EXPECT_EQ(with("-j1"), with("-j3"));
}

TEST_F(CheckTest, RefusesWhatItCannotCheck) {
  expectRefusal(runTool({"check", "--case", std::string(kCase), "--case", "nothing*"}),
                "'nothing*' matches no");
  expectRefusal(runTool({"check", "--arch", "vax"}), "vax");
  expectRefusal(runTool({"check", "--backend", "libnone"}), "libnone");
  expectRefusal(runTool({"check", "--backend-command", "false"}), "false");
  expectRefusal(runTool({"check", "--backend-command", " "}), "is empty");
  expectRefusal(runTool({"check", "--reason", "why"}), "--update-baseline");
  expectRefusal(runTool({"check", "--timeout", "nan"}), "--timeout");
  expectRefusal(runTool({"check", folder.path()}), "holds no recording");
  expectRefusal(check("none", {"--arch", "i686"}), "--arch i686 matches no");
  expectRefusal(check("none", {"--baseline", baseline}), "does not exist");
  expectRefusal(check("none", {"--update-baseline"}), "add --baseline FILE");
  expectRefusal(runTool({"check", excerpt("empty", 0)}), "holds no sample");
  EXPECT_FALSE(exists(json));
}

TEST_F(CheckTest, ChecksItsOutputsBeforeAnyBackendStarts) {
  const auto with = [](Words more) {
    more.insert(more.begin(), {"check", "--backend-command", "false"});
    return runTool(more);
  };
  expectRefusal(with({"--json", folder / "no/report.json"}), "cannot write");
  expectRefusal(with({"--baseline", folder / "no/b.toml", "--update-baseline"}), "cannot write");
  expectRefusal(with({"--baseline", baseline, "--json", baseline}), "would overwrite");
  writeFileAtomically(baseline, asBytes("format = 1\nknwon = []\n"));
  expectRefusal(with({"--baseline", baseline, "--update-baseline"}), "the baseline.toml:2: unknown key");
  EXPECT_EQ(readFile(baseline), "format = 1\nknwon = []\n");
}

}  // namespace
}  // namespace unwindcheck
