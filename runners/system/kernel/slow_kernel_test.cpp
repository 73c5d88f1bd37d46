#include "system/kernel/bpf_family.hpp"
#include "system/kernel/test_report.hpp"

namespace unwindcheck::kernel {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kSyscall = "kernel-entry/syscall@nopti";

// getppid calls the function that is altered.
TestReport checkAltered(const std::string& how) {
  const ScratchDirectory scratch;
  const Path image = distributionKernel(archNamed("x86_64")).file;
  const CommandResult altered =
      runCommand({{ALTER_ORC, image, "__task_pid_nr_ns", how, scratch / "vmlinux"}});
  EXPECT_EQ(altered.errors, "");
  return TestReport({"--kernel", scratch / "vmlinux", "--case", kSyscall});
}

TEST(KernelEntry, CatchesAnAlteredOrcEntryAtItsFunction) {
  const TestReport report = checkAltered("offset");
  EXPECT_FALSE(report.result().status.succeeded());
  for (const char* backend : {"kernel-bpf", "kernel-perf"}) {
    EXPECT_THAT(
        report.newFindings(backend, kSyscall),
        ElementsAre(AllOf(StartsWith("__task_pid_nr_ns:"), HasSubstr(":unwinder #1="),
                          HasSubstr("the ORC entry is wrong: it has sp+16, and the call was made at sp+8"))));
  }
}

TEST(KernelEntry, MakesAFindingOfTheUnwindersWarning) {
  EXPECT_THAT(checkAltered("base").newFindings("kernel-perf", kSyscall),
              ElementsAre(AllOf(StartsWith("__task_pid_nr_ns:crash:unwinder"),
                                HasSubstr("the kernel logged: WARNING: unknown SP base reg 15 at"))));
}

TEST(KernelEntry, SweepsThreeThousandInstructionsAndNamesThoseThatFail) {
  const TestReport report(
      {"--tier", "system", "--arch", "x86_64", "--case", "kernel-entry/*@pti", "--backend", "kernel-perf"});
  EXPECT_GE(report.samples("kernel-perf", "kernel-entry/"), 3000U);
  EXPECT_GT(report.samples("kernel-perf", "kernel-entry/", "truncated"), 0U);
  EXPECT_THAT(report.result().output, HasSubstr("error_entry"));
}

TEST(KernelBaselines, FitDebiansKernels) {
  const TestReport report(
      {"--tier", "system", "--case", "kernel-bpf/*", "--case", "kernel-entry/*", "--strict"});
  EXPECT_TRUE(report.result().status.succeeded()) << report.result().output;
  EXPECT_THAT(report.result().output, HasSubstr("Not run: kernel-bpf/tracepoint@jit-call on i686"));
}

// This processor model has Linux send every return through a thunk that makes a call of its own.
TEST(KernelTruth, FollowsReturnThunks) {
  const ScratchDirectory folder;
  std::vector<BpfCase> cases = bpfCases();
  std::erase_if(cases,
                [](const BpfCase& each) { return !each.name.starts_with("kernel-bpf/raw-tracepoint@"); });
  recordBpfCases({.kernel = distributionKernel(archNamed("x86_64")), .cpu = "EPYC"}, cases, folder.path());
  EXPECT_EQ(TestReport({folder.path(), "--backend", "kernel-bpf"}).samples("kernel-bpf", "", "exact"),
            2 * cases.size());
}

}  // namespace
}  // namespace unwindcheck::kernel
