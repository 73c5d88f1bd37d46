// `export --format core` as a user runs it, read by the installed gdb and eu-stack.
#include <algorithm>
#include <sstream>

#include "judge/shell_words.hpp"
#include "recording/reader.hpp"
#include "recording/writer.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::HasSubstr;
using Words = std::vector<std::string>;
using Addresses = std::vector<Address>;

Path shipped(std::string_view name, std::string_view arch) {
  const Path file = fmt::format("{}.{}.ucr", name, arch);
  const Path committed = shareDirectory() / "golden/recordings" / file;
  return exists(committed) ? committed : shareDirectory() / "recordings" / file;
}

// The first address in each line that starts with `mark`.
Addresses framesIn(const std::string& output, char mark) {
  Addresses frames;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(mark)) frames.push_back(std::stoull(line.substr(line.find("0x")), nullptr, 16));
  }
  return frames;
}

struct CoreExportTest : ::testing::Test {
  // Exports the last of the deepest samples whose innermost frame is in an image or function of that name.
  void exportSample(const Path& path, std::string_view place = "") {
    const Recording recording(path);
    const std::vector<Layout> layouts = recording.loadLayouts();
    std::uint64_t chosen = 0;
    golden.clear();
    EntryReader reader(recording);
    for (std::uint64_t number = 0; const Entry* entry = reader.next(); ++number) {
      const Layout& layout = layouts[entry->layout];
      const Address pc = entry->sample.registers[recording.arch().pc];
      const Module* module = layout.findModule(pc);
      const Chain& chain = entry->truth.chains[0];
      if (module == nullptr || chain.callers.size() + 1 < golden.size()) continue;
      if (!place.empty() && module->image->name() != place && layout.placeOf(pc).function != place) continue;
      chosen = number;
      golden = {pc};
      for (std::size_t n = 1; n <= chain.callers.size(); ++n) golden.push_back(chain.frame(n).pc);
    }
    ASSERT_GE(golden.size(), 3);
    printed = runExport(path, {"--sample", std::to_string(chosen)});
    ASSERT_TRUE(printed.status.succeeded()) << printed.errors;
  }

  CommandResult runExport(const Path& recording, Words options = {}) const {
    options.insert(options.begin(), {"export", recording, "--format", "core", "-o", output});
    return runTool(options);
  }

  // Runs a command that `export` printed, with more options.
  std::string open(const std::string& program, const Words& options) const {
    const std::size_t start = printed.output.find("  " + program);
    Words words = splitShellWords(printed.output.substr(start, printed.output.find('\n', start) - start));
    words.insert(words.end(), options.begin(), options.end());
    const CommandResult result = runCommand({.arguments = words, .inheritEnvironment = false});
    return result.output + result.errors;
  }

  void expectGdbGivesTheGoldenChain() const {
    const std::string text =
        open("gdb-multiarch", {"--nx", "--batch", "-iex", "set debug-file-directory /proc/none", "-ex",
                               R"(frame apply all -past-main -q printf "=%#lx\n", $pc)"});
    EXPECT_EQ(framesIn(text, '='), golden) << text;
  }

  void expectBothGiveTheGoldenChain() const {
    expectGdbGivesTheGoldenChain();
    const std::string text = open("eu-stack", {"--debuginfo-path=/proc/none"});
    EXPECT_EQ(framesIn(text, '#'), golden) << text;
  }

  std::size_t filesIn(const Path& folder) const {
    return std::ranges::count_if(std::filesystem::recursive_directory_iterator(folder),
                                 [](const auto& entry) { return entry.is_regular_file(); });
  }

  ScratchDirectory scratch;
  Path output = scratch / "my 'cores'";
  CommandResult printed;
  Addresses golden;
};

struct CoreOfEachArch : CoreExportTest, ::testing::WithParamInterface<const Arch*> {
  Path recording(std::string_view name) const { return shipped(name, GetParam()->name); }
};

TEST_P(CoreOfEachArch, StaticProgram) {
  exportSample(recording("compiled/callee_saved"));
  expectBothGiveTheGoldenChain();
}

TEST_P(CoreOfEachArch, PositionIndependentProgram) {
  exportSample(recording("layout/linked@pie-separate"));
  expectBothGiveTheGoldenChain();
}

TEST_P(CoreOfEachArch, SharedLibraries) {
  exportSample(recording("layout/dlopen"), "count");
  expectBothGiveTheGoldenChain();
}

TEST_P(CoreOfEachArch, InsideTheVdso) {
  exportSample(recording("vdso/clocks"), "[vdso]");
  expectBothGiveTheGoldenChain();
}

TEST_P(CoreOfEachArch, SignalHandler) {
  exportSample(recording("signal/plain"));
  expectGdbGivesTheGoldenChain();
}

INSTANTIATE_TEST_SUITE_P(Export, CoreOfEachArch, ::testing::ValuesIn(allArchs().begin(), allArchs().end()),
                         [](const auto& arch) { return std::string(arch.param->name); });

// elfutils reads the mask from version 0.192 on.
TEST_F(CoreExportTest, SignedReturnAddresses) {
  exportSample(shipped("aarch64/pac_a_key", "aarch64"));
  expectGdbGivesTheGoldenChain();
  EXPECT_THAT(open("gdb-multiarch", {"--nx", "--batch", "-ex", "backtrace"}), HasSubstr("[PAC]"));
}

TEST_F(CoreExportTest, ScalableVectors) {
  exportSample(shipped("aarch64/sve_128", "aarch64"));
  expectGdbGivesTheGoldenChain();
}

TEST_F(CoreExportTest, WritesEverySampleOfASmallRecordingAndAThousandAtMostOfALargeOne) {
  const Path small = shipped("compiled/leaf", "i686");
  ASSERT_TRUE(runExport(small).status.succeeded());
  EXPECT_EQ(filesIn(output), Recording(small).info().samples + 1);

  output = scratch / "large";
  EXPECT_THAT(runExport(shipped("layout/dlopen", "i686")).output, HasSubstr("That is one sample in "));
  EXPECT_THAT(filesIn(output) - filesIn(output / "images"),
              ::testing::AllOf(::testing::Gt(500), ::testing::Le(1000)));
}

TEST_F(CoreExportTest, AnImageWhoseNameIsAPathStaysInsideTheFolder) {
  const Recording original(shipped("compiled/callee_saved", "x86_64"));
  RecordingWriter writer(original.arch());
  writer.addImage(original.loadLayouts()[0].modules[0].image->bytes());
  for (EntryReader reader(original); const Entry* entry = reader.next();) writer.add(*entry);
  RecordingInfo info = original.info();
  info.images = {"../../../escaped\n$(name)"};
  writer.save(info, scratch / "odd.ucr");

  exportSample(scratch / "odd.ucr");
  EXPECT_EQ(filesIn(output), 2);
  EXPECT_EQ(filesIn(scratch.path()), 3);
  expectBothGiveTheGoldenChain();
}

TEST_F(CoreExportTest, LeavesAFolderThatHoldsFilesAlone) {
  create_directory(output);
  writeFileAtomically(output / "core.0", asBytes("mine"));
  expectRefusal(runExport(shipped("compiled/leaf", "i686")), "is not an empty folder");
  EXPECT_EQ(readFile(output / "core.0"), "mine");
}

TEST_F(CoreExportTest, RefusesTheOptionsOfPerf) {
  expectRefusal(runExport(shipped("compiled/leaf", "i686"), {"--stack-size", "64"}), "is for --format perf");
}

}  // namespace
}  // namespace unwindcheck
