// Real guests that go wrong. Those that go right are in the tests of the trials.
#include "system/guest_testing.hpp"

namespace unwindcheck {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Guest, ServesItsProgramAndTellsOfAPanic) {
  // Longer than the address of a socket, and with what QEMU's options take for a separator.
  const ScratchDirectory scratch;
  const Path awkward = scratch / ("a, b" + std::string(120, 'c'));
  std::filesystem::create_directory(awkward);
  setenv("TMPDIR", awkward.c_str(), 1);
  writeFileAtomically(awkward / "note", asBytes("odd"));

  GuestOptions options = optionsFor("aarch64");
  std::filesystem::create_symlink(options.kernel.file, awkward / "Image");
  options.kernel = openKernel(awkward / "Image");
  options.arguments = {"two words", ""};
  options.files = {{"a note", awkward / "note"}};
  options.kernelArguments = {"ours.mark=1"};
  options.gdbStub = options.monitor = true;
  const std::string failure = failureOf(options, [](GuestMachine& guest) {
    EXPECT_EQ(ask(guest, "arguments"), "two words");
    EXPECT_EQ(guest.receiveMessage(), Bytes());
    EXPECT_EQ(ask(guest, "/a note"), "odd");
    EXPECT_THAT(ask(guest, "/proc/cmdline"), HasSubstr("ours.mark=1"));
    EXPECT_THAT(ask(guest, "/proc/version"), HasSubstr(guest.kernelRelease()));
    EXPECT_THAT(ask(guest, "/proc/net/dev"), AllOf(HasSubstr("lo:"), Not(HasSubstr("eth"))));
    EXPECT_EQ(guest.monitor("info network"), "");
    EXPECT_THAT(guest.monitor("info status"), HasSubstr("running"));
    std::string large(3'000'000, 'x');
    for (std::size_t i = 1; i < large.size(); ++i) large[i] = static_cast<char>(i % 251);
    EXPECT_TRUE(ask(guest, large) == large);
    EXPECT_TRUE(guest.takeGdbSocket());
    ask(guest, "panic");
  });
  unsetenv("TMPDIR");
  EXPECT_THAT(failure,
              AllOf(HasSubstr("the aarch64 guest failed: the kernel panicked: sysrq triggered crash\n"),
                    HasSubstr("write_sysrq_trigger")));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(awkward), {}), 2) << "files are left";
}

TEST(Guest, NamesTheOptionThatAKernelLacks) {
  GuestOptions options = optionsFor("aarch64");
  options.kernel.modules.pop_back();
  EXPECT_THAT(failureOf(options), AllOf(HasSubstr("failed: the kernel lacks CONFIG_VIRTIO_CONSOLE=y"),
                                        HasSubstr("The end of its console:\n  | ")));
}

TEST(Guest, GivesUpOnAKernelThatHangs) {
  GuestOptions options = optionsFor("aarch64");
  // Without an init, it waits for ever for a disk to appear.
  options.kernelArguments = {"rdinit=/none", "root=/dev/vda", "rootwait", "loglevel=7"};
  options.bootLimit = 2s;
  EXPECT_THAT(failureOf(options), HasSubstr("the kernel did not come up within 2 s"));
}

TEST(Guest, ShowsWhyQemuDoesNotStart) {
  GuestOptions options = optionsFor("i686");
  options.cpu = "z80";
  EXPECT_THAT(failureOf(options), AllOf(HasSubstr("QEMU ended with exit status 1"), HasSubstr("z80")));
}

TEST(Guest, TellsAKernelsArchitectureFromItsImage) {
  for (const Arch* arch : allArchs()) EXPECT_EQ(openKernel(distributionKernel(*arch).file).arch, arch);
  EXPECT_THAT([] { openKernel(guestProgram(archNamed("x86_64"), "init")); },
              failsWith("is no kernel that QEMU can boot"));
}

TEST(Guest, TakesModulesFromTheKernelsBuildTree) {
  const ScratchDirectory tree;
  std::filesystem::create_directories(tree / "arch/arm64/boot");
  std::filesystem::create_directories(tree / "drivers/char");
  copy_file(distributionKernel(archNamed("aarch64")).file, tree / "arch/arm64/boot/Image");
  writeFileAtomically(tree / "drivers/char/virtio_console.ko", {});
  const std::vector<Path> modules = openKernel(tree / "arch/arm64/boot/Image").modules;
  ASSERT_EQ(modules.size(), 1U);
  EXPECT_TRUE(equivalent(modules[0], tree / "drivers/char/virtio_console.ko"));
}

}  // namespace
}  // namespace unwindcheck
