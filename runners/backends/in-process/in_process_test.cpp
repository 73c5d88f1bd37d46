#include "backends/controls.hpp"
#include "backends/in-process/probe.h"
#include "backends/library_backend.hpp"

namespace unwindcheck {
namespace {

using ::testing::Combine;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Values;
using ::testing::ValuesIn;

class InProcessControls : public Controls {
 protected:
  // A fault of libunwind 1.6.2, which docs/faults.md lists.
  Address shortfall() const { return backend() == "libunwind-backtrace" && arch().name == "aarch64" ? 1 : 0; }
};

TEST_P(InProcessControls, GivesTheGoldenChain) {
  load("compiled/frame_pointer");
  for (Frame& caller : entry_.truth.chains[0].callers) caller.pc -= shortfall();
  expectGoldenChain();
  EXPECT_EQ(identity_.name, backend());
}

TEST_P(InProcessControls, FollowsACorruptedReturnAddress) {
  load("compiled/frame_pointer");
  corruptSlotsHolding(chain().frame(2).pc);
  EXPECT_EQ(unwind().at(2).pc, chain().frame(2).pc + 1 - shortfall());
}

INSTANTIATE_TEST_SUITE_P(Adapters, InProcessControls,
                         Combine(Values("glibc-backtrace", "libgcc", "libunwind-backtrace", "libunwind-local",
                                        "libunwind-local-handler", "llvm-libunwind"),
                                 ValuesIn(archNames())),
                         nameOf);

class InProcessRegisters : public Controls {};

TEST_P(InProcessRegisters, FollowsACorruptedRegister) {
  load("compiled/callee_saved");
  const Word saved = chain().frame(2).saved[2];
  corruptSlotsHolding(saved);
  EXPECT_EQ(unwind().at(2).saved[2], saved + 1);
}

INSTANTIATE_TEST_SUITE_P(Adapters, InProcessRegisters,
                         Combine(Values("libgcc", "libunwind-local", "libunwind-local-handler",
                                        "llvm-libunwind"),
                                 ValuesIn(archNames())),
                         nameOf);

class Probe : public Controls {
 protected:
  ~Probe() override { unsetenv("PROBE_CANNOT_BE_ROLLED_BACK"); }

  // The first PC of the answer, or else what is said of it.
  std::string ask(int order, const Sample& sample = {}) {
    if (!session_) {
      layouts_.resize(1);
      session_.emplace(
          libraryBackend(libraryDirectory() / "hosts" / arch().name / (backend() + ".so"), arch()), arch(),
          arch().signatureMask, layouts_, BackendOptions{.timeout = std::chrono::seconds(60)});
    }
    session_->add(0, sample, static_cast<std::size_t>(order) * PROBE_ORDER_STEP);
    std::string result;
    session_->flush([&](std::size_t, const Answer& answer) {
      frames_.assign(answer.frames.begin(), answer.frames.end());
      result = frames_.empty() ? std::string(answer.detail) : fmt::format("{:#x}", frames_[0].pc);
      if (answer.outcome == Outcome::crash) result = "crash: " + result;
    });
    return result;
  }

  static Sample withWordAt(Address address, RegionKind kind = RegionKind::stack) {
    return {.regions = {{kind, address, {0x55, 0, 0, 0, 0, 0, 0, 0}}}};
  }

  std::optional<BackendSession> session_;
  std::vector<Frame> frames_;
};

TEST_P(Probe, SeesOnlyTheLatestSample) {
  EXPECT_EQ(ask(PROBE_READS_WORD, withWordAt(PROBE_ADDRESS)), "0x55");
  EXPECT_EQ(ask(PROBE_READS_WORD, withWordAt(PROBE_ADDRESS + 8)), "0x0");
  EXPECT_EQ(ask(PROBE_READS_WORD, withWordAt(PROBE_ADDRESS)), "0x55");
  EXPECT_EQ(ask(PROBE_READS_WORD, withWordAt(PROBE_ADDRESS + 0x8000)), "0x0");
  EXPECT_EQ(ask(PROBE_READS_WORD, withWordAt(PROBE_ADDRESS + 0x8000, RegionKind::code)),
            "crash: SIGSEGV in the unwinder");
}

TEST_P(Probe, ForgetsWhenTold) {
  const std::string first = ask(PROBE_COUNTS_WALKS);
  EXPECT_NE(ask(PROBE_COUNTS_WALKS), first);
  session_->dropCaches();
  EXPECT_EQ(ask(PROBE_COUNTS_WALKS), first);
}

// The probe holds a lock while it fails, and would spin on it in the next walk.
TEST_P(Probe, AMishapCostsOneSample) {
  const std::string first = ask(PROBE_COUNTS_WALKS);
  EXPECT_EQ(ask(PROBE_ABORTS), "crash: SIGABRT in the unwinder");
  EXPECT_EQ(ask(PROBE_ABORTS), "crash: SIGABRT in the unwinder");
  EXPECT_EQ(ask(PROBE_LOOPS), "crash: the unwinder is in an endless loop");
  EXPECT_EQ(ask(PROBE_COUNTS_WALKS), first);
}

TEST_P(Probe, AnUnwinderThatCannotBeRolledBackGetsANewProcess) {
  setenv("PROBE_CANNOT_BE_ROLLED_BACK", "1", 1);
  EXPECT_THAT(ask(PROBE_READS_WORD),
              ::testing::ContainsRegex("^crash: the backend .*SIGSEGV in the unwinder"));
  EXPECT_EQ(ask(PROBE_COUNTS_WALKS), "0x1");
}

TEST_P(Probe, AWalkThatStaysInTheHandlerHasNoFrames) { EXPECT_EQ(ask(PROBE_STAYS_IN_HANDLER), ""); }

TEST_P(Probe, AnUnreadableRegisterCostsOnlyItself) {
  ASSERT_EQ(ask(PROBE_FAULTS_ON_REGISTERS), "0x1");
  EXPECT_THAT(frames_, ElementsAre(Frame{.pc = 1, .sp = PROBE_SP, .known = kSpBit}));
}

INSTANTIATE_TEST_SUITE_P(InProcess, Probe, Combine(Values("in-process-probe"), ValuesIn(archNames())),
                         nameOf);

// Keys, vector lengths and the registration of frames are all the harness's to give.
TEST(InProcess, WithholdsNothingFromLibgcc) {
  const ScratchDirectory folder;
  runTool({"check", "--backend", "libgcc", "--case", "aarch64/pac_b_key*", "--case", "aarch64/sve_128",
           "--case", "layout/no_header", "--timeout", "60", "--json", folder / "report.json"});
  const std::string report = readFile(folder / "report.json");
  EXPECT_THAT(report, HasSubstr("layout/no_header"));
  EXPECT_THAT(report, ::testing::Not(::testing::ContainsRegex(
                          ":(main|middle|spills):(crash|truncated|wrong-frame):unwinder")));
}

struct OwnLibrary : ::testing::Test {
  Path compile(const Arch& arch, const std::string& source, const std::string& option = "-O2") const {
    const Path library = folder / arch.name / "my unwinder.so";
    create_directories(library.parent_path());
    writeFileAtomically(folder / "mine.c", asBytes(source));
    const CommandResult result =
        runCommand({{fmt::format("{}-linux-gnu-gcc", arch.name), "-shared", "-fPIC", option, "-Wall",
                     "-Werror", "-I", INCLUDE_FOLDER, folder / "mine.c", "-o", library}});
    EXPECT_TRUE(result.status.succeeded()) << result.errors;
    return library;
  }

  static CommandResult check(std::vector<std::string> words) {
    words.insert(words.begin(), {"check", "--case", "compiled/leaf@gcc-*", "--timeout", "60"});
    return runTool(words);
  }

  ScratchDirectory folder;
};

TEST_F(OwnLibrary, TheManualsExampleIsExact) {
  const std::string page = readFile(MANUAL_PAGE);
  const std::size_t start = page.find("```c\n") + 5;
  const std::string example = page.substr(start, page.find("```", start) - start);
  std::vector<std::string> words;
  for (const Arch* arch : allArchs())
    words.insert(words.end(), {"--backend-library", compile(*arch, example)});
  const CommandResult result = check(words);
  EXPECT_EQ(result.status.code, 0) << result.output << result.errors;
  EXPECT_THAT(result.output, ::testing::ContainsRegex("my unwinder 1( +100%){6}"));
}

TEST_F(OwnLibrary, AWrongOneFails) {
  const Path library = compile(*allArchs()[0], "void unwindcheck_unwind(void) {}");
  EXPECT_EQ(check({"--backend-library", library}).status.code, 1);
}

TEST_F(OwnLibrary, MistakesAreNamed) {
  const Path library = compile(*allArchs()[0], "int nothing;");
  expectRefusal(check({"--backend-library", library}), "does not export unwindcheck_unwind");
  expectRefusal(check({"--backend-library", library, "--backend-library", library}), "are both for");
  expectRefusal(check({"--backend-library", folder / "mine.c"}), "mine.c");
  expectRefusal(check({"--backend-library", folder / "absent.so"}), "absent.so");
}

}  // namespace
}  // namespace unwindcheck
