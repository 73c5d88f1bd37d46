// `check --tier system` as a user runs it.
#include <csignal>
#include <sstream>
#include <thread>

#include "judge/selection.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"
#include "system/kernel_image.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using namespace std::string_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string stockImage() { return readFile(distributionKernel(archNamed("aarch64")).file); }

TEST(SystemTier, JudgesRealSamplesAndFindsThemAgain) {
  const std::vector<std::string> check{"check", "--tier", "system", "--arch",
                                       "arm64", "--case", "vdso/*", "--strict"};
  const CommandResult first = runTool(check);
  EXPECT_EQ(first.status.code, 0) << first.output << first.errors;
  EXPECT_THAT(first.output, AllOf(HasSubstr("\nkernel-perf "), HasSubstr("\nlibunwind "),
                                  Not(HasSubstr("kernel-bpf")), HasSubstr("PASSED")));
  const CommandResult second = runTool(check);
  EXPECT_THAT(second.errors, Not(HasSubstr("Booting")));
  EXPECT_EQ(second.output, first.output);

  // A walk along frame records misses the caller of a function that has none.
  const CommandResult explained =
      runTool({"explain", "kernel-perf:aarch64:vdso/trampolines@linux:touch:wrong-frame:unwinder"});
  EXPECT_EQ(explained.status.code, 0) << explained.errors;
  EXPECT_THAT(explained.output, HasSubstr("provoke+"));
}

TEST(SystemTier, RefusesBeforeAnyGuestBoots) {
  expectRefusal(runTool({"check", "--tier", "system", "--case", "signal/plian"}), "signal/plain");
  expectRefusal(runTool({"check", "--tier", "system", "--backend", "kernel-pref"}), "unknown backend");
  expectRefusal(runTool({"check", "--tier", "system", "--backend", "kernel-bpf", "--case", "signal/*"}),
                "matches no recording");
  expectRefusal(runTool({"check", "--backend", "kernel-perf", "--case", "signal/plain"}),
                "use --tier system");
  expectRefusal(runTool({"check", "--kernel", toolPath().parent_path()}), "is not a regular file");
  expectRefusal(runTool({"check", "--kernel", shareDirectory() / "kernels/i686/config"}),
                "arch/x86/boot/bzImage");
  expectRefusal(runTool({"check", "--kernel", shareDirectory() / "kernels/i686/vmlinuz", "--arch", "arm64"}),
                "--arch aarch64");
  expectRefusal(runTool({"bisect", "--source", ".", "--good", "a", "--bad", "b", "--kernel", "Image"}),
                "--build-command");
}

TEST(SystemTier, ShowsTheConsoleOfAKernelThatPanics) {
  // It will look for another file than our init.
  std::string image = stockImage();
  const std::size_t name = image.find("\0/init\0"s);
  ASSERT_NE(name, std::string::npos);
  image.replace(name + 1, 5, "/none");
  const ScratchDirectory scratch;
  writeFileAtomically(scratch / "Image", asBytes(image));

  const CommandResult result = runTool({"check", "--kernel", scratch / "Image", "--case", "signal/plain"});
  EXPECT_EQ(result.status.code, 2);
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("unwindcheck: the aarch64 guest failed: the kernel panicked: VFS"),
                    HasSubstr("CONFIG_BLK_DEV_INITRD=y"), HasSubstr("\nThe end of its console:\n  | ")));
}

// 0 until one of the tool's threads has started a QEMU for a guest.
pid_t qemuOf(pid_t tool) try {
  for (const fs::directory_entry& thread : fs::directory_iterator(fmt::format("/proc/{}/task", tool))) {
    std::istringstream children(readFile(thread.path() / "children"));
    for (pid_t child = 0; children >> child;) {
      if (readFile(fmt::format("/proc/{}/cmdline", child)).find("-initrd") != std::string::npos) return child;
    }
  }
  return 0;
} catch (const Error&) {
  return 0;
}

// Nobody may collect the exit status of an orphan.
bool isRunning(pid_t process) try {
  return !readFile(fmt::format("/proc/{}/cmdline", process)).empty();
} catch (const Error&) {
  return false;
}

bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 6000 && !holds(); ++tries) std::this_thread::sleep_for(10ms);
  return holds();
}

TEST(SystemTier, LeavesNothingBehindOnCtrlC) {
  const ScratchDirectory scratch;
  // No recording is kept for this one.
  writeFileAtomically(scratch / "Image", asBytes(stockImage() + "interrupted"));
  fs::create_directory(scratch / "tmp");
  ChildProcess tool({{"env", "--default-signal=INT", "TMPDIR=" + (scratch / "tmp").string(), toolPath(),
                      "check", "--kernel", scratch / "Image", "--case", "signal/plain"}});
  pid_t qemu = 0;
  ASSERT_TRUE(eventually([&] { return (qemu = qemuOf(tool.pid())) != 0; }));
  EXPECT_FALSE(fs::is_empty(scratch / "tmp"));

  kill(tool.pid(), SIGINT);
  EXPECT_EQ(tool.wait().signal, SIGINT);
  EXPECT_TRUE(eventually([&] { return !isRunning(qemu); }));
  EXPECT_TRUE(fs::is_empty(scratch / "tmp"));
  for (const fs::directory_entry& version : fs::directory_iterator(systemFolder() / "aarch64-user-samples"))
    EXPECT_NE(version.path().extension(), fmt::format(".partial-{}", tool.pid()));
}

}  // namespace
}  // namespace unwindcheck
