// Controls for libunwind-coredump and libunwind-ptrace.
#include "backends/controls.hpp"

namespace unwindcheck {
namespace {

class NativeControls : public Controls {
 protected:
  void SetUp() override { load("compiled/callee_saved"); }
};

// Only the first two callee-saved registers: libunwind-coredump 1.6.2 cannot read r8 to r14 of x86_64.
TEST_P(NativeControls, GivesTheGoldenChain) {
  const std::vector<Frame> frames = unwind();
  ASSERT_EQ(frames.size(), chain().callers.size() + 1);
  for (std::size_t n = 1; n < frames.size(); ++n) {
    EXPECT_EQ(frames[n].pc, chain().frame(n).pc);
    EXPECT_EQ(frames[n].sp, chain().frame(n).sp);
    EXPECT_EQ(differingSaved(frames[n], chain().frame(n)) & chain().frame(n).known & 0b11, 0);
  }
  if (backend() == "libunwind-ptrace") expectGoldenChain();
  EXPECT_EQ(identity_.name, backend());
}

TEST_P(NativeControls, FollowsCorruptedSlots) {
  const Frame caller = chain().frame(2);
  corruptSlotsHolding(caller.saved[2]);
  EXPECT_EQ(unwind().at(2).saved[2], caller.saved[2] + 1);
  corruptSlotsHolding(caller.pc);
  EXPECT_EQ(unwind().at(2).pc, caller.pc + 1);
}

// libunwind calls abort() when .eh_frame_hdr has no search table.
TEST_P(NativeControls, GoesOnAfterACrash) {
  const ElfImage& program = *layouts_[0].modules.at(0).image;
  Bytes bytes(program.bytes().begin(), program.bytes().end());
  bytes.at(program.findSection(".eh_frame_hdr")->bytes.data() - program.bytes().data() + 3) = 0xff;
  layouts_.push_back({{{std::make_shared<ElfImage>("patched", std::move(bytes))}}});

  BackendSession session(builtInBackend(backend(), arch()), arch(), signatureMask_, layouts_);
  session.add(layouts_.size() - 1, entry_.sample, 100);
  session.add(entry_.layout, entry_.sample, 100);
  std::vector<std::string> results;
  session.flush([&](std::size_t, const Answer& answer) {
    results.push_back(answer.outcome == Outcome::crash ? std::string(answer.detail)
                                                       : std::to_string(answer.frames.size()));
  });
  EXPECT_THAT(results,
              ::testing::ElementsAre("libunwind raised SIGABRT", std::to_string(chain().callers.size() + 1)));
}

INSTANTIATE_TEST_SUITE_P(Libunwind, NativeControls,
                         ::testing::Combine(::testing::Values("libunwind-coredump", "libunwind-ptrace"),
                                            ::testing::ValuesIn(archNames())),
                         nameOf);

}  // namespace
}  // namespace unwindcheck
