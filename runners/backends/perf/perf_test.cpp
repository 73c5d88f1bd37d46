// The backend `perf` with the installed program.
#include <set>

#include "backends/built_in.hpp"
#include "backends/perf/check_report.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

using ::testing::HasSubstr;
using Pcs = std::vector<Address>;

struct PerfTest : ::testing::Test {
  CheckReport check(const std::string& name, const std::string& perf = "perf") const {
    return CheckReport({"--perf", perf, "--arch", std::string(arch.name), "--case", name});
  }

  // The installed perf, after `prelude` has had its way. There $3 is the file that `perf script` is to read.
  Path wrapped(const std::string& prelude) const {
    const Path path = scratch / "my perf";
    writeFileAtomically(
        path, asBytes("#!/bin/bash\nif [[ $1 == script ]]; then\n" + prelude + "\nfi\nexec perf \"$@\"\n"));
    permissions(path, std::filesystem::perms::owner_all);
    return path;
  }

  const Arch& arch = archNamed(machineHost());
  ScratchDirectory scratch;
  Recording recording{shareDirectory() /
                      fmt::format("golden/recordings/compiled/callee_saved.{}.ucr", arch.name)};
  std::vector<Layout> layouts = recording.loadLayouts();
};

TEST_F(PerfTest, IsExactOnPlainCases) {
  std::vector<std::string> options{"--backend", "perf"};
  for (const char* name :
       {"compiled/callee_saved", "compiled/leaf", "layout/segments", "regmap/every_register"})
    options.push_back(shareDirectory() / fmt::format("golden/recordings/{}.{}.ucr", name, arch.name));
  EXPECT_EQ(CheckReport(options).shareOf("exact"), 1);
}

TEST_F(PerfTest, ACorruptedStackSlotChangesTheAnswer) {
  EntryReader reader(recording);
  const Entry* entry = reader.next();
  while (entry->truth.chains[0].callers.size() < 3) entry = reader.next();
  const Address second = entry->truth.chains[0].frame(2).pc;
  Sample corrupted = entry->sample;
  Bytes& stack = corrupted.regions.at(0).bytes;
  for (std::size_t offset = 0; offset + sizeof second <= stack.size(); ++offset) {
    if (std::memcmp(&stack[offset], &second, sizeof second) == 0) stack[offset] ^= 4;
  }

  BackendSession session(builtInBackend("perf", arch), arch, 0, layouts);
  Pcs answers;
  for (const Sample* sample : {&entry->sample, &std::as_const(corrupted)}) session.add(0, *sample, 3);
  session.flush([&](std::size_t, const Answer& answer) { answers.push_back(answer.frames.back().pc); });
  EXPECT_EQ(answers, (Pcs{second, second ^ 4}));
}

TEST_F(PerfTest, SamplesTakeTurnsInEveryForm) {
  BackendSession session(builtInBackend("perf", arch), arch, 0, layouts);
  EntryReader reader(recording);
  while (const Entry* entry = reader.next()) session.add(0, entry->sample, 16);
  std::set<std::string> details;
  session.flush([&](std::size_t, const Answer& answer) { details.emplace(answer.detail); });
  for (const char* registers : {"all", "minimal", "odd"})
    EXPECT_TRUE(details.contains(fmt::format("shown with --kernel {} --registers {}", arch.name, registers)));
}

TEST_F(PerfTest, IsNotBlamedForAStackThatTheFormatCannotCarry) {
  const CheckReport report = check("nonlocal/call_on_stack");
  ASSERT_FALSE(report.findings().empty());
  for (const auto& finding : report.findings()) EXPECT_EQ(finding["cause"], "sample") << finding["id"];
}

TEST_F(PerfTest, AnHonestRefusalIsUnsupported) {
  expectRefusal(runTool({"check", "--perf", "perf", "--arch", "i686", "--case", "compiled/leaf"}),
                "target platform=x86 is not supported");
}

TEST_F(PerfTest, OnlyTheSampleThatKillsPerfIsACrash) {
  EntryReader reader(recording);
  const Path perf = wrapped(fmt::format("perf script -i \"$3\" -F ip -G | grep -qw {:x} && kill -SEGV $$",
                                        reader.next()->sample.registers[arch.pc]));
  const CheckReport report({recording.path(), "--perf", perf});
  EXPECT_EQ(report.firstRun()["verdicts"]["crash"], 1);
  EXPECT_THAT(report.findings().at(0)["detail"].get<std::string>(), HasSubstr("SIGSEGV"));
}

// Without the build id that leads to the recording's vDSO, perf takes that of its own process.
TEST_F(PerfTest, APerfThatTakesItsOwnVdsoFails) {
  const CheckReport honest = check("vdso/*");
  const CheckReport denied = check(
      "vdso/*",
      wrapped(
          R"(LC_ALL=C sed 's/\([\x10\x14]\)\x00\x00\x00\[vdso/\1\x00\x00\x00[none/' "$3" >"$0.$$"; set -- script --input "$0.$$" --symfs / "${@:6}")"));
  EXPECT_FALSE(honest.isRed());
  EXPECT_TRUE(denied.isRed());
  EXPECT_LT(denied.shareOf("exact"), honest.shareOf("exact"));
}

TEST_F(PerfTest, WhatIsNotPerfIsRefused) {
  expectRefusal(runTool({"check", "--perf", scratch / "missing"}), "not an executable file");
  expectRefusal(runTool({"check", "--perf", "true"}), "tells no version of perf");
  expectRefusal(runTool({"check", "--perf", "perf", "--backend", "libdw"}), "not for libdw");
}

}  // namespace
}  // namespace unwindcheck
