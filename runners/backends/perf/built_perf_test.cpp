// perf as built from source. The tests of built-in backends need the target full-tier.
#include <regex>

#include "arch/arch.hpp"
#include "backends/perf/check_report.hpp"
#include "source/source_tree.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

Path fetchLinux(const std::string& release = {}) {
  const CommandResult fetch = runCommand({{toolchainScript("fetch-perf-source"), release}});
  if (!fetch.status.succeeded()) throw Error("{}", fetch.errors);
  return fetch.output.substr(0, fetch.output.find('\n'));
}

// 6.1 builds its unwinder once for each target, and tells each build that target's numbers for SP and IP.
// Without them util/unwind.h falls back on PERF_REG_SP and PERF_REG_IP, which are the host's.
TEST(BuiltPerf, TheHostsNumbersForSpAndIpAreRedForI686OnAarch64) {
  const ScratchDirectory scratch;
  const Path tree = scratch / "linux";
  ASSERT_TRUE(runCommand({{"cp", "--archive", fetchLinux(), tree}}).status.succeeded());
  const auto buildAndCheck = [&] {
    const CommandResult build =
        runCommand({{"env", fmt::format("CC={} aarch64-linux-gnu-gcc", COMPILER_LAUNCHER),
                     toolchainScript("build-perf"), tree, "libunwind", "aarch64", scratch / "build"}});
    if (!build.status.succeeded()) throw Error("{}", build.errors);
    return CheckReport({"--perf", scratch / "build/perf", "--arch", "i686", "--case", "regmap/*", "--case",
                        "compiled/leaf"});
  };

  const CheckReport unchanged = buildAndCheck();
  EXPECT_EQ(unchanged.firstRun()["host"], "aarch64");
  EXPECT_FALSE(unchanged.isRed());
  EXPECT_GT(unchanged.shareOf("exact"), 0.9);

  const Path file = tree / "tools/perf/util/libunwind/x86_32.c";
  const std::string text = readFile(file);
  const std::string faulty = std::regex_replace(text, std::regex("#define LIBUNWIND__ARCH_REG_[IS]P .*"), "");
  ASSERT_NE(faulty, text);
  writeFileAtomically(file, asBytes(faulty));
  const CheckReport changed = buildAndCheck();
  EXPECT_TRUE(changed.isRed());
  EXPECT_LT(changed.shareOf("exact"), 0.5);
}

TEST(BuiltPerf, EachLibraryIsExactOnAPlainCaseOfItsHost) {
  for (const char* backend : {"perf", "perf-libdw"}) {
    for (const Arch* arch : allArchs()) {
      const Path recording =
          shareDirectory() / fmt::format("golden/recordings/compiled/leaf.{}.ucr", arch->name);
      const CheckReport report({recording, "--backend", backend, "--host", std::string(arch->name)});
      EXPECT_EQ(report.shareOf("exact"), 1) << backend << " on " << arch->name;
    }
  }
}

TEST(BuiltPerf, OnAarch64ItGivesOnlyTheLeafForX86_64) {
  const CheckReport report(
      {"--backend", "perf", "--host", "aarch64", "--arch", "x86_64", "--case", "compiled/leaf"});
  EXPECT_FALSE(report.isRed());
  EXPECT_GT(report.shareOf("truncated"), 0.5);
  for (const auto& finding : report.findings()) {
    EXPECT_EQ(finding["status"], "known");
    EXPECT_THAT(finding["failures"].dump(), ::testing::HasSubstr("#1=")) << finding["id"];
  }
}

// It prints addresses where 6.1 prints offsets.
TEST(BuiltPerf, TheTreeOfDebian13MatchesItsBaseline) {
  const CheckReport report({"--source", fetchLinux("trixie"), "--strict"});
  EXPECT_EQ(report.firstRun()["version"], "6.12");
  EXPECT_FALSE(report.isRed());
}

}  // namespace
}  // namespace unwindcheck
