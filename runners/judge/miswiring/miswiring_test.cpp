#include <nlohmann/json.hpp>

#include "judge/baseline_store.hpp"
#include "judge/engine.hpp"
#include "judge/shell_words.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using testing::AnyOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Words = std::vector<std::string>;

struct Pairing {
  std::string library;
  const Arch* arch;

  Words command(Words mistake) const {
    mistake.insert(mistake.begin(), fmt::format("{}{}{}", MISWIRED, library,
                                                library == "libdw" ? "" : "_" + std::string(arch->name)));
    return mistake;
  }

  friend std::ostream& operator<<(std::ostream& out, const Pairing& pairing) {
    return out << pairing.library << '_' << pairing.arch->name;
  }
};

std::vector<Pairing> pairingsOf(const Words& libraries) {
  std::vector<Pairing> pairings;
  for (const std::string& library : libraries) {
    for (const Arch* arch : allArchs()) pairings.push_back({library, arch});
  }
  return pairings;
}

class Miswiring : public testing::TestWithParam<Pairing> {
 protected:
  const Arch& arch() const { return *GetParam().arch; }

  void select(const std::string& cases) {
    recordings_ = selectRecordings({.archs = {std::string(arch().name)}, .caseGlobs = {cases}});
    contestant_ =
        Engine(recordings_, {[](const Arch&) { return specOf({"none"}); }}, {}).contestants().front();
  }

  // One that no instruction of the case can set is 0, which only cuts chains short. And libunwind 1.6.2
  // reports the PC for the link register, so its answers fit no mere swap.
  bool leavesNoProof(const RegisterInfo& info) const {
    const bool isLinkRegister = info.dwarf == arch().returnColumn && info.dwarf != arch().pc;
    return info.gdb == GdbReg::absent || (isLinkRegister && GetParam().library == "libunwind");
  }

  // What is new against the shipped baseline.
  std::vector<Finding> newFindings(const Words& mistake) {
    std::vector<unwindcheck::Run> runs;
    for (const SelectedRecording& recording : recordings_) {
      Contestant contestant{specOf(mistake), contestant_.run};
      contestant.run.caseName = recording.caseName;
      contestant.run.recording = recording.path;
      contestant.run.pinned = recording.origin == Origin::committed;
      runs.push_back(
          replay(recording.path, {contestant}, {.timeout = std::chrono::seconds(60)}, [](std::uint64_t) {
          }).front());
    }
    const Results results = baselines_.gate(
        std::move(runs), {.functionsOf = [](const auto& run) { return functionsThatRan(run.recording); }});
    EXPECT_THAT(results.withoutBaseline, IsEmpty());
    std::vector<Finding> fresh;
    for (const auto& run : results.runs)
      std::ranges::copy_if(run.findings, std::back_inserter(fresh), &Finding::isNew);
    return fresh;
  }

 private:
  static BackendSpec specOf(const Words& mistake) {
    return {GetParam().library, GetParam().command(mistake)};
  }

  std::vector<SelectedRecording> recordings_;
  Contestant contestant_;
  BaselineStore baselines_{std::nullopt, shippedBaselineFolder(), false};
};

TEST_P(Miswiring, EverySwapInTheRegisterMapIsRedAndNamed) {
  select("regmap/*");
  ASSERT_THAT(newFindings({"none"}), IsEmpty());

  const std::string swap = GetParam().library == "libdw" ? "swap-dwarf" : "swap-libunwind";
  const std::span<const RegisterInfo> registers = arch().registers;
  std::size_t pairs = 0;
  std::size_t named = 0;
  for (auto one = registers.begin(); one != registers.end(); ++one) {
    for (auto other = one + 1; other != registers.end(); ++other, ++pairs) {
      const std::string pair = fmt::format("{} and {}", one->name, other->name);
      const std::vector<Finding> findings =
          newFindings({swap, std::string(one->name), std::string(other->name)});
      EXPECT_FALSE(findings.empty()) << pair << " were swapped unnoticed";

      bool isNamed = false;
      for (const Finding& finding : findings) {
        if (finding.mixUp.empty()) continue;
        isNamed = true;
        EXPECT_THAT(finding.mixUp,
                    AnyOf(HasSubstr(fmt::format("read {} where {} was meant", one->name, other->name)),
                          HasSubstr(fmt::format("read {} where {} was meant", other->name, one->name))));
      }
      named += isNamed ? 1 : 0;
      EXPECT_TRUE(isNamed || leavesNoProof(*one) || leavesNoProof(*other)) << pair << " were not named";
    }
  }
  fmt::print("The findings name the registers of {} of {} swaps.\n", named, pairs);
}

using MiswiredLibdw = Miswiring;

TEST_P(MiswiredLibdw, ReadingTheFirstRegisterForAnyOtherIsNamedFromPcsAlone) {
  select("regmap/*");
  const std::string first(arch().registers.front().name);
  for (const RegisterInfo& meant : arch().registers.subspan(1)) {
    if (leavesNoProof(meant)) continue;
    EXPECT_THAT(newFindings({"read", first, std::string(meant.name)}),
                Contains(testing::Field(&Finding::mixUp,
                                        fmt::format("read {} where {} was meant", first, meant.name))));
  }
}

TEST_P(MiswiredLibdw, TakingTheHostsVdsoIsRed) {
  select("vdso/*");
  EXPECT_THAT(newFindings({"none"}), IsEmpty());

  Words functions;
  for (const Finding& finding : newFindings({"own-vdso"})) {
    if (finding.id.cause == Cause::unwinder && !neverAnswered(finding.id.verdict))
      functions.push_back(finding.id.function);
  }
  EXPECT_THAT(functions, Contains(HasSubstr("clock_gettime")));
}

INSTANTIATE_TEST_SUITE_P(Each, Miswiring, testing::ValuesIn(pairingsOf({"libdw", "libunwind"})),
                         testing::PrintToStringParamName());
// Where a step fails on aarch64, libunwind guesses. That is right in the leaves of QEMU's vDSO, and elsewhere
// gives wrong frames that no table accounts for.
INSTANTIATE_TEST_SUITE_P(Each, MiswiredLibdw, testing::ValuesIn(pairingsOf({"libdw"})),
                         testing::PrintToStringParamName());

TEST(MixUp, IsInTheTerminalReportTheJsonReportAndTheExplanation) {
  const ScratchDirectory scratch;
  const std::string sentence = "read x7 where sp was meant";
  const std::string backend = joinShellWords({MISWIRED "libdw", "read", "x7", "sp"});
  const CommandResult check = runTool({"check", "--backend-command", backend, "--arch", "aarch64", "--case",
                                       "regmap/*", "--json", scratch / "report.json"});
  EXPECT_THAT(check.output, HasSubstr("FAILED"));
  EXPECT_THAT(check.output, HasSubstr(sentence));
  EXPECT_THAT(check.output, Not(HasSubstr("where x7")));

  const nlohmann::json finding = nlohmann::json::parse(readFile(scratch / "report.json"))["findings"][0];
  EXPECT_EQ(finding["mixUp"], sentence);
  EXPECT_THAT(runTool({"explain", finding["id"], "--backend-command", backend}).output, HasSubstr(sentence));
}

// These cases are full of real faults in which a register has a wrong value, and none is a mix-up.
TEST(MixUp, IsNotReadIntoOtherFaults) {
  const ScratchDirectory scratch;
  runTool({"check", "--case", "cfi/*", "--case", "notables/*", "--case", "nonlocal/*jump*", "--case",
           "regmap/*", "--json", scratch / "report.json"});
  const std::string report = readFile(scratch / "report.json");
  EXPECT_NE(report.find("wrong-register:unwinder"), std::string::npos);
  EXPECT_EQ(report.find("mixUp"), std::string::npos);
}

}  // namespace
}  // namespace unwindcheck
