#include "judge/signal_note.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::HasSubstr;

TEST(SignalNote, ConcernsTheStepsIntoAndOutOfTheInterruptedFrame) {
  Entry entry;
  // Frame 1 is the handler's, 2 the trampoline's and 3 the interrupted one.
  entry.truth.chains[0].callers = {{.pc = 5},
                                   {.pc = 4},
                                   {.pc = 3, .kind = FrameKind::interrupted},
                                   {.pc = 2, .kind = FrameKind::planted},
                                   {.pc = 1}};
  const auto trampolineOf = [&](Verdict verdict, std::uint32_t frame) {
    return trampolineOfFault(*allArchs()[0], entry, 0, {verdict, Cause::unwinder, frame});
  };
  for (const std::uint32_t frame : {0, 1, 2, 5, 6})
    EXPECT_EQ(trampolineOf(Verdict::truncated, frame), std::nullopt);
  for (const std::uint32_t frame : {3, 4}) EXPECT_EQ(trampolineOf(Verdict::truncated, frame), 2);
  EXPECT_EQ(trampolineOf(Verdict::crash, 0), 2);
}

TEST(SignalNote, TellsAKernelFromTheUserMode) {
  EXPECT_EQ(describeSignalFrame({.emulator = "qemu-aarch64 7.2.22"}, {}, 2),
            "the signal frame was made by QEMU's user mode (qemu-aarch64 7.2.22), and the trampoline is on "
            "QEMU's own page");
  EXPECT_THAT(describeSignalFrame({.emulator = "Linux 6.1 under qemu-system-aarch64 7.2.22"}, {}, 2),
              HasSubstr("made by the kernel (Linux 6.1 "));
}

TEST(SignalNote, IsInReportsAndExplanations) {
  const ScratchDirectory folder;
  runTool({"check", "--backend", "frame-pointer", "--arch", "i686", "--case", "signal/plain", "--json",
           folder / "report.json"});
  const std::string report = readFile(folder / "report.json");
  const std::size_t note = report.find("made by QEMU's user mode (qemu-i386 ");
  ASSERT_NE(note, std::string::npos);
  EXPECT_THAT(report, HasSubstr("the trampoline is in plain"));
  const std::size_t id = report.find("frame-pointer:i686:signal/plain:signal_return:");
  ASSERT_NE(id, std::string::npos);
  EXPECT_THAT(runTool({"explain", report.substr(id, report.find('"', id) - id)}).output,
              HasSubstr("made by QEMU's user mode"));
}

}  // namespace
}  // namespace unwindcheck
