// Controls for the backend DEBUGGER.
#include "backends/controls.hpp"
#include "trace/test_program.hpp"

namespace unwindcheck {
namespace {

class DebuggerControls : public Controls {};

TEST_P(DebuggerControls, GivesTheGoldenChain) {
  for (const char* name : {"compiled/callee_saved", "layout/linked@pie-lld"}) {
    load(name);
    expectGoldenChain();
  }
  EXPECT_EQ(identity_.name, backend());
  EXPECT_EQ(identity_.pace, Pace::slow);
  EXPECT_THAT(identity_.version, ::testing::MatchesRegex("[0-9]+(\\.[0-9]+)+"));
}

TEST_P(DebuggerControls, FollowsCorruptedSlots) {
  load("compiled/callee_saved");
  const Frame caller = chain().frame(2);
  corruptSlotsHolding(caller.saved[2]);
  EXPECT_EQ(unwind().at(2).saved[2], caller.saved[2] + 1);
  corruptSlotsHolding(caller.pc);
  // lldb ends the chain at a PC that is not aligned.
  const std::vector<Frame> frames = unwind();
  EXPECT_TRUE(frames.size() == 2 || frames.at(2).pc == caller.pc + 1);
}

// From its debug information both debuggers list `inlined`, and `passes_on`, which is no longer on the stack.
constexpr const char* kMadeUpFrames = R"(
volatile int sink;
__attribute__((noinline)) int leaf(int n) { sink = n; return sink + 1; }
__attribute__((noinline)) int passes_on(int n) { sink = n; return leaf(n + 1); }
static inline __attribute__((always_inline)) int inlined(int n) { return passes_on(n) * sink; }
__attribute__((noinline)) int outer(int n) { sink = inlined(n); return sink; }
void _start(void) { outer(sink); __builtin_trap(); }
)";

TEST_P(DebuggerControls, RemovesTheFramesOfInliningAndTailCalls) {
  const TestProgram program(arch(), kMadeUpFrames, {"-static", "-nostdlib", "-O2", "-g"});
  ASSERT_TRUE(program.record().status.succeeded());
  const Recording recording(program.output);
  layouts_ = recording.loadLayouts();
  for (EntryReader reader(recording); const Entry* entry = reader.next();) {
    if (layouts_[entry->layout].placeOf(entry->sample.registers[arch().pc]).function == "leaf")
      entry_ = *entry;
  }
  ASSERT_EQ(chain().callers.size(), 2);
  const std::vector<Frame> frames = unwind();
  ASSERT_GE(frames.size(), 3);
  for (const std::size_t n : {1, 2}) {
    EXPECT_EQ(frames[n].pc, chain().frame(n).pc);
    EXPECT_EQ(frames[n].sp, chain().frame(n).sp);
  }
}

INSTANTIATE_TEST_SUITE_P(Debuggers, DebuggerControls,
                         ::testing::Combine(::testing::Values(DEBUGGER), ::testing::ValuesIn(archNames())),
                         nameOf);

TEST(Debugger, ThatIsMissingOrIsAnotherProgramIsNamed) {
  const Arch& arch = *allArchs().front();
  const auto startWith = [&](const std::string& program) {
    BackendSpec spec = builtInBackend(DEBUGGER, arch);
    spec.command.push_back(program);
    BackendSession(spec, arch, 0, {});
  };
  EXPECT_THAT([&] { startWith("no-such-debugger"); }, failsWith("there is no program no-such-debugger"));
  EXPECT_THAT([&] { startWith("false"); }, failsWith("the debugger ended with exit status 1"));
}

}  // namespace
}  // namespace unwindcheck
