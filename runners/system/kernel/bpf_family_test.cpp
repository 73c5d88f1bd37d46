// One boot for each architecture.
#include "system/kernel/bpf_family.hpp"

#include "system/kernel/test_report.hpp"
#include "system/trial.hpp"

namespace unwindcheck::kernel {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

// One for each helper.
constexpr std::uint64_t kSamplesInCase = 2;

class BpfFamily : public ::testing::Test {
 protected:
  TestReport check(std::string_view arch, const std::vector<std::string>& names) {
    std::vector<BpfCase> cases = bpfCases();
    std::erase_if(cases, [&](const BpfCase& each) { return std::ranges::count(names, each.name) == 0; });
    EXPECT_EQ(cases.size(), names.size());
    recordBpfCases({distributionKernel(archNamed(arch))}, cases, folder_.path());
    return TestReport({folder_.path(), "--backend", "kernel-bpf", "--backend", "kernel-perf"});
  }

  const Path& folder() const { return folder_.path(); }

 private:
  ScratchDirectory folder_;
};

TEST_F(BpfFamily, IsExactThroughTheJitOfX8664) {
  const std::string raw = "kernel-bpf/raw-tracepoint@jit-call";
  const TestReport report = check("x86_64", {raw, "kernel-bpf/tracepoint@jit", "kernel-bpf/kretprobe@jit"});
  EXPECT_EQ(report.samples("kernel-bpf", "", "exact"), 3 * kSamplesInCase);
  EXPECT_EQ(report.samples("kernel-perf", "", "exact"), 2 * kSamplesInCase);
  EXPECT_TRUE(report.result().status.succeeded());
  EXPECT_THAT(runTool({"show", folder() / (raw + ".ucr"), "--sample", "0"}).output,
              ::testing::ContainsRegex("#0 \\w+ bpf_prog_callee.*#1 \\w+ "
                                       "bpf_prog_entry.*__set_task_comm.*do_syscall_64.*entry_SYSCALL_64"));
}

TEST_F(BpfFamily, LosesTheChainOfI686OnlyWithTheJit) {
  const std::string classic = "kernel-bpf/tracepoint@";
  const std::string raw = "kernel-bpf/raw-tracepoint@";
  const TestReport report = check(
      "i686", {classic + "jit", classic + "interpreted", raw + "jit", raw + "interpreted", raw + "jit-call"});
  EXPECT_THAT(report.newFindings("kernel-bpf", classic + "jit"),
              ElementsAre(HasSubstr(":truncated:unwinder #0=0-1 ")));
  EXPECT_THAT(report.newFindings("kernel-bpf", raw + "jit"),
              ElementsAre(StartsWith("bpf_prog_entry:truncated:unwinder #1=0-1 ")));
  EXPECT_EQ(report.samples("kernel-bpf", classic + "interpreted", "exact"), kSamplesInCase);
  EXPECT_EQ(report.samples("kernel-bpf", raw + "interpreted", "exact"), kSamplesInCase);
  // perf's own sample is taken when the program has returned.
  EXPECT_THAT(report.newFindings("kernel-perf", classic + "jit"), IsEmpty());
  EXPECT_EQ(report.samples("kernel-perf", classic + "jit", "exact"), kSamplesInCase);

  EXPECT_EQ(report.samples("kernel-bpf", raw + "jit-call"), 0U);
  EXPECT_THAT(readFile(notRunNote(folder(), raw + "jit-call")),
              HasSubstr("leaves this program to the interpreter"));

  const std::string id = "kernel-bpf:i686:" + raw + "jit:bpf_prog_entry:truncated:unwinder";
  EXPECT_THAT(runTool({"explain", id, folder()}).output,
              HasSubstr("Frame #1 is missing: kernel-bpf stopped"));
}

TEST_F(BpfFamily, MissesTheCallerOfAKprobeOnAarch64) {
  const TestReport report = check("aarch64", {"kernel-bpf/kprobe@jit", "kernel-bpf/kretprobe@jit-tail-call"});
  for (const char* backend : {"kernel-bpf", "kernel-perf"}) {
    EXPECT_THAT(report.newFindings(backend, "kernel-bpf/kprobe@jit"),
                ElementsAre(StartsWith("__set_task_comm:wrong-frame:unwinder #1=0-1 ")));
    EXPECT_EQ(report.samples(backend, "kernel-bpf/kretprobe", "exact"), kSamplesInCase);
  }
}

}  // namespace
}  // namespace unwindcheck::kernel
