// `export --format perf` as a user runs it, read by the installed perf.
#include <sys/utsname.h>

#include <sstream>

#include "judge/shell_words.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// The distribution's perf unwinds only this machine's architecture.
Path nativeRecording(std::string_view name) {
  utsname machine{};
  uname(&machine);
  return shareDirectory() / fmt::format("golden/recordings/{}.{}.ucr", name, archNamed(machine.machine).name);
}

// For each sample, its functions from the inside out.
Words goldenChains(const Path& path) {
  const Recording recording(path);
  const std::vector<Layout> layouts = recording.loadLayouts();
  Words chains;
  EntryReader reader(recording);
  while (const Entry* entry = reader.next()) {
    const Layout& layout = layouts[entry->layout];
    const Chain& chain = entry->truth.chains[0];
    std::string& text =
        chains.emplace_back(layout.placeOf(entry->sample.registers[recording.arch().pc]).function);
    for (std::size_t n = 1; n <= chain.callers.size(); ++n)
      text += ' ' + layout.placeOf(chain.frame(n)).function;
  }
  return chains;
}

struct ExportTest : ::testing::Test {
  CommandResult runExport(const Path& recording, const Words& options = {}) const {
    Words arguments{"export", recording, "--format", "perf", "-o", output};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return runTool(arguments);
  }

  // Runs the command that `export` prints, with more options.
  std::string exportAndOpen(const Path& recording, const Words& exportOptions, const Words& perfOptions) {
    std::filesystem::remove_all(output);
    const CommandResult exported = runExport(recording, exportOptions);
    EXPECT_TRUE(exported.status.succeeded()) << exported.errors;
    command = splitShellWords(exported.output.substr(exported.output.rfind("  perf ")));
    Words words = command;
    words.insert(words.end(), perfOptions.begin(), perfOptions.end());
    const CommandResult perf = runCommand({words});
    EXPECT_TRUE(perf.status.succeeded());
    EXPECT_EQ(perf.errors, "");
    return perf.output;
  }

  Words perfChains(const Path& recording, const Words& options = {}) {
    std::istringstream lines(exportAndOpen(recording, options, {"--no-inline", "-F", "comm,ip,sym"}));
    Words chains;
    for (std::string line; std::getline(lines, line);) {
      if (line.empty()) continue;
      if (line[0] != '\t') {
        chains.emplace_back();
      } else {
        chains.back() += line.substr(line.rfind(' ') + (chains.back().empty() ? 1 : 0));
      }
    }
    return chains;
  }

  ScratchDirectory scratch;
  Path output = scratch / "it's $here";
  Path plain = nativeRecording("compiled/callee_saved");
  Words command;
};

TEST_F(ExportTest, PerfScriptGivesTheGoldenChains) {
  const Words golden = goldenChains(plain);
  for (const char* registers : {"all", "minimal", "odd"})
    EXPECT_EQ(perfChains(plain, {"--registers", registers}), golden) << registers;
}

TEST_F(ExportTest, PerfReportOpensIt) {
  exportAndOpen(plain, {}, {});
  command[1] = "report";
  command.insert(command.end(), {"--stdio", "--call-graph", "none", "--sort", "dso,sym"});
  const CommandResult report = runCommand({command});
  EXPECT_EQ(report.errors, "");
  EXPECT_THAT(report.output, ContainsRegex("100.00% +[0-9.]+% +callee_saved[^ ]* +\\[.\\] _start"));
}

TEST_F(ExportTest, PerfFindsTheVdsoByItsBuildId) {
  const Path recording = shareDirectory() / "recordings/vdso" / nativeRecording("clocks").filename();
  EXPECT_THAT(exportAndOpen(recording, {}, {"-F", "ip,sym,dso"}),
              ContainsRegex("clock_gettime \\(\\[vdso\\]\\)"));
}

TEST_F(ExportTest, ASmallStackSizeCutsChainsAndSaysSo) {
  EXPECT_THAT(runExport(plain, {"--stack-size", "16"}).output, HasSubstr("goes beyond the stack copy"));
  EXPECT_NE(perfChains(plain, {"--stack-size", "16"}), goldenChains(plain));
}

TEST_F(ExportTest, TheTimeTellsWhichSamplesWereChosen) {
  const std::string times = exportAndOpen(plain, {"--sample", "12,3", "--sample", "010-12"}, {"-F", "time"});
  EXPECT_THAT(splitShellWords(times), ElementsAre("1.000003:", "1.000010:", "1.000011:", "1.000012:"));
}

TEST_F(ExportTest, PerfReadsTheRegistersOfEveryArchitecture) {
  for (const Arch* arch : allArchs()) {
    const Recording recording(shareDirectory() /
                              fmt::format("golden/recordings/compiled/leaf.{}.ucr", arch->name));
    std::filesystem::remove_all(output);
    ASSERT_TRUE(runExport(recording.path(), {"--sample", "0"}).status.succeeded());
    const std::string text =
        runCommand({{"perf", "script", "-i", output / "perf.data", "-F", "uregs"}}).output;
    EntryReader reader(recording);
    const Registers& registers = reader.next()->sample.registers;
    EXPECT_THAT(text, ContainsRegex(fmt::format("(SP|sp):{:#x} +(IP|pc):{:#x} ", registers[arch->sp],
                                                registers[arch->pc])));
  }
}

TEST_F(ExportTest, BadInputIsRefusedAndLeavesNothing) {
  expectRefusal(runExport(plain, {"--sample", "5-2"}), "rising range");
  expectRefusal(runExport(plain, {"--sample", "x"}), "not 'x'");
  expectRefusal(runExport(plain, {"--sample", "0-999999"}), "there is no sample 999999");
  expectRefusal(runExport(plain, {"--stack-size", "70000"}), "multiple of 8");
  expectRefusal(runExport(plain, {"--kernel", "i686"}), "does not run");
  expectRefusal(runExport(scratch / "missing.ucr"), "missing.ucr");
  EXPECT_FALSE(exists(output));
}

TEST_F(ExportTest, AnEarlierExportIsNotOverwritten) {
  ASSERT_TRUE(runExport(plain).status.succeeded());
  const std::string before = readFile(output / "perf.data");
  expectRefusal(runExport(plain, {"--sample", "0"}), "name a new folder");
  EXPECT_EQ(readFile(output / "perf.data"), before);
}

}  // namespace
}  // namespace unwindcheck
