// `explain` as a user runs it, on faults that are planted in libdw and on those of a table that is wrong on
// purpose.
#include <fmt/format.h>

#include <regex>

#include "explain/disassembly.hpp"
#include "judge/engine.hpp"
#include "judge/shell_words.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

Words textsOf(std::string_view arch, const Bytes& code) {
  Words texts;
  for (const DisassembledInstruction& each : disassemble(archNamed(arch), code, 0x1000, code.size()))
    texts.push_back(fmt::format("{:x} {} {}", each.address, each.size, each.text));
  return texts;
}

TEST(Disassembly, SpellsInstructionsAndShowsTheRestAsData) {
  EXPECT_THAT(textsOf("x86_64", {0x55, 0x06, 0xe8, 0x09, 0, 0, 0}),
              ElementsAre("1000 1 push %rbp", "1001 1 .byte 0x06", "1002 5 call 0x1010"));
  EXPECT_THAT(textsOf("i686", {0x55, 0xe8}), ElementsAre("1000 1 push %ebp", "1001 1 .byte 0xe8"));
  EXPECT_THAT(
      textsOf("aarch64", {0x3f, 0x23, 0x03, 0xd5, 0xc0, 0x03, 0x5f, 0xd6, 0xff, 0xff, 0xff, 0xff, 0x01}),
      ElementsAre("1000 4 paciasp", "1004 4 ret", "1008 4 .inst 0xffffffff", "100c 1 .byte 0x01"));
}

struct ExplainTest : ::testing::Test {
  void choose(std::string_view caseName, std::string_view arch = "aarch64") {
    path = shareDirectory() / fmt::format("golden/recordings/{}.{}.ucr", caseName, arch);
  }

  // The first sample that has at least as many callers and chains.
  std::pair<std::uint64_t, Entry> sampleWith(std::size_t callers, std::size_t chains = 1) const {
    const Recording recording(path);
    EntryReader reader(recording);
    for (std::uint64_t number = 0; const Entry* entry = reader.next(); ++number) {
      if (entry->truth.chains[0].callers.size() >= callers && entry->truth.chains.size() >= chains)
        return {number, *entry};
    }
    throw Error("{} has no such sample", path.string());
  }

  // Makes the backend fail at the first instruction that has two callers.
  void plant(const std::string& mode) {
    const Address pc = sampleWith(2).second.sample.registers[Recording(path).arch().pc];
    command = fmt::format("{} {} --pc {:#x}", joinShellWords({FAULTY_BACKEND}), mode, pc);
  }

  std::string firstFinding(Verdict verdict, Cause cause = Cause::unwinder) const {
    const Engine engine(selectRecordings({.paths = {path}}), selectBackends({}, command),
                        {.backend = {kTimeout}});
    const auto runs = engine.run([](std::uint64_t, std::uint64_t) {});
    for (const Finding& finding : runs.at(0).findings) {
      if (finding.id.verdict == verdict && finding.id.cause == cause) return finding.id.text();
    }
    throw Error("no {} finding", nameOf(verdict));
  }

  CommandResult run(const std::string& id, Words more = {}) const {
    more.insert(more.begin(), {"explain", id, "--backend-command", command, "--timeout", "1"});
    return runTool(more);
  }

  std::string explain(const std::string& id, const Words& more = {}) const {
    const CommandResult result = run(id, more);
    EXPECT_EQ(result.status.code, 0) << result.errors;
    return result.output;
  }

  // Runs the command that follows `lead` in the text.
  static CommandResult follow(const std::string& text, const std::string& lead) {
    std::smatch match;
    if (!std::regex_search(text, match, std::regex(lead + "\\s*unwindcheck (.*)")))
      throw Error("no command in {}", text);
    return runTool(splitShellWords(match[1].str()));
  }

  static constexpr std::chrono::seconds kTimeout{1};
  ScratchDirectory folder;
  Path excerpt = folder / "the fault.ucr";
  Path path = shareDirectory() / "golden/recordings/compiled/callee_saved.aarch64.ucr";
  std::string command = joinShellWords({FAULTY_BACKEND, "none"});
};

TEST_F(ExplainTest, ShowsADroppedFrameAndAFileThatRepeatsIt) {
  for (const Arch* arch : allArchs()) {
    SCOPED_TRACE(arch->name);
    choose("compiled/callee_saved", arch->name);
    plant("drops-frame");
    const auto [number, entry] = sampleWith(2);
    const Chain& chain = entry.truth.chains[0];
    const std::string text = explain(firstFinding(Verdict::wrongFrame), {"-o", excerpt});
    EXPECT_THAT(
        text,
        AllOf(HasSubstr(fmt::format("on sample {} of", number)),
              ContainsRegex(fmt::format("> #1 +{:#x} [^ ]+ +{:#x} ", chain.frame(1).pc, chain.frame(2).pc)),
              HasSubstr("is the PC of golden frame #2"), HasSubstr("Cause: unwinder."),
              HasSubstr(fmt::format("> {:#x}  ", entry.sample.registers[arch->pc])),
              HasSubstr(fmt::format("= {:#x}\n", chain.frame(1).pc)), Not(HasSubstr("execution had")),
              HasSubstr("A cold cache gives the same answer")));
    EXPECT_EQ(follow(text, "To repeat this:").output, text.substr(0, text.find("\nWrote")));

    EXPECT_EQ(Recording(excerpt).info().samples, 1);
    EXPECT_THAT(follow(text, "in any case:").output, HasSubstr("is the PC of golden frame #2"));
    const CommandResult check = follow(text, "alone, as .*:");
    EXPECT_EQ(check.status.code, 1);
    EXPECT_THAT(check.output, AllOf(ContainsRegex("excerpt/compiled/callee_saved:.*:wrong-frame:unwinder"),
                                    HasSubstr(" 0 fixed")));
  }
}

TEST_F(ExplainTest, NamesWhatEachVerdictIsAbout) {
  const std::tuple<std::string, Verdict, std::string> faults[] = {
      {"swaps-registers", Verdict::wrongRegister, "x21 +is 0x[0-9a-f]+; faulty has 0x"},
      {"forgets-registers", Verdict::missingRegister, "x19 +is 0x[0-9a-f]+; faulty lacks it"},
      {"stops-early", Verdict::truncated, "Frame #2 is missing"},
      {"answers-nothing", Verdict::truncated, "Frame #0 is missing"},
      {"loops", Verdict::overrun, "Frame #3 is one too many.*It marks the end of the chain"},
      {"crashes", Verdict::crash, "faulty crashed.*SIGSEGV"},
      {"hangs", Verdict::timeout, "faulty did not answer in time"}};
  for (const auto& [mode, verdict, pattern] : faults) {
    SCOPED_TRACE(mode);
    plant(mode);
    // Further out the registers have values of their own.
    if (mode == "swaps-registers") command = joinShellWords({FAULTY_BACKEND, mode});
    EXPECT_THAT(explain(firstFinding(verdict)), ContainsRegex(pattern));
  }
}

TEST_F(ExplainTest, AFaultOfTheCacheComesWithTheSampleThatFillsIt) {
  command = joinShellWords({FAULTY_BACKEND, "stale-cache"});
  for (const Verdict verdict : {Verdict::truncated, Verdict::orderDependent}) {
    const std::string text = explain(firstFinding(verdict), {"-o", excerpt});
    EXPECT_THAT(text,
                AllOf(HasSubstr("truncated in recorded order"), HasSubstr("It is exact with a cold cache")));
    EXPECT_EQ(Recording(excerpt).info().samples, 2);
    EXPECT_THAT(follow(text, "alone, as .*:").output,
                HasSubstr(fmt::format(":{}:unwinder", nameOf(verdict))));
  }
}

TEST_F(ExplainTest, KeepsAsManyEarlierSamplesAsTheFaultNeeds) {
  command = joinShellWords({FAULTY_BACKEND, "answers-nothing", "--nth", "5"});
  EXPECT_THAT(explain(firstFinding(Verdict::truncated), {"-o", excerpt}),
              AllOf(HasSubstr("5 samples (0, 1, 2, 3, 4) first"), HasSubstr("The fault repeats")));
}

TEST_F(ExplainTest, FindsLaterSamplesThatSpoilAnAnswer) {
  // One sample puts the signal frame into libunwind's cache, and a second then caches the wrong row.
  const std::string text =
      runTool({"explain", "libunwind:i686:signal/exact_pc:on_first_instruction:order-dependent:unwinder",
               "-o", excerpt})
          .output;
  EXPECT_THAT(text, AllOf(HasSubstr("after 2 samples"), HasSubstr("It is exact in recorded order")));
  EXPECT_THAT(follow(text, "alone, as .*:").output,
              HasSubstr(":on_first_instruction:order-dependent:unwinder"));
}

TEST_F(ExplainTest, SaysSoWhenTheFileDoesNotRepeatTheFault) {
  plant("drops-frame");
  EXPECT_THAT(explain(firstFinding(Verdict::wrongFrame), {"--sample", "0", "-o", excerpt}),
              HasSubstr("does NOT repeat"));
}

TEST_F(ExplainTest, ShowsWhereATableContradictsExecution) {
  choose("cfi/wrong_on_purpose", "x86_64");
  EXPECT_THAT(explain(firstFinding(Verdict::wrongFrame, Cause::tableWrong)),
              ContainsRegex("rip  = \\[0x[0-9a-f]+\\] = 0x[0-9a-f]+  <- execution had 0x"));
}

TEST_F(ExplainTest, TakesTheSampleThatIsWorseThanTheBaseline) {
  command = joinShellWords({FAULTY_BACKEND, "answers-nothing"});
  const std::string id = firstFinding(Verdict::truncated);
  const Path baseline = folder / "baseline.toml";
  writeFileAtomically(
      baseline, asBytes(fmt::format(
                    "format = 1\n[[known]]\nreason = \"It is lazy.\"\nfindings = [\"{} #0=0\"]\n", id)));
  EXPECT_THAT(explain(fmt::format("  \"{} #0=0\",", id), {"--baseline", baseline}),
              AllOf(HasSubstr("on sample 1 of"), HasSubstr("reason: It is lazy.")));
}

TEST_F(ExplainTest, ShowsEveryRightChainOfASampleBetweenChains) {
  choose("nonlocal/long_jump_on_stack");
  const std::string text = explain("faulty:aarch64:nonlocal/long_jump_on_stack:main:crash:unwinder",
                                   {"--sample", std::to_string(sampleWith(0, 2).first)});
  EXPECT_THAT(text, AllOf(HasSubstr("between 2 chains"), HasSubstr("does not have the finding's fault")));
}

TEST_F(ExplainTest, RefusesBadInputAndSuggestsWhatWasMeant) {
  plant("drops-frame");
  const std::string id = firstFinding(Verdict::wrongFrame);
  const auto changed = [&](const char* from, const char* to) {
    return std::regex_replace(id, std::regex(from), to);
  };
  expectRefusal(run(changed(":wrong-frame", "x:wrong-frame")), "did you mean '" + id);
  expectRefusal(run(changed("callee_saved", "calle_saved")), "did you mean 'compiled/callee_saved'");
  expectRefusal(run(changed("wrong-frame", "wrong_frame")), "did you mean 'wrong-frame'");
  expectRefusal(run(changed("faulty", "libdw")), "calls itself faulty");
  expectRefusal(run(changed("callee_saved", "*")), "is a pattern");
  expectRefusal(run(""), "BACKEND:ARCH");
  expectRefusal(run(id, {"--sample", "99999999"}), "there is no sample");

  copy_file(path, excerpt);
  expectRefusal(run(id, {excerpt, "-o", excerpt}), "would overwrite");
  EXPECT_EQ(readFile(excerpt), readFile(path));
}

}  // namespace
}  // namespace unwindcheck
