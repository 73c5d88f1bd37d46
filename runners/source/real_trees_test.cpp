// The library that runs is the tree's, as the tree is now.
#include "source/source_tree.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

struct Edit {
  const char* backend;
  const char* file;
  std::string_view from;
  std::string_view to;
};

std::string listing(const Path& tree) {
  return runCommand({{"find", tree, "-printf", "%p %s %T@ %C@\n"}}).output;
}

void expectTheGateToFollow(const Edit& edit) {
  const ScratchDirectory folder;
  const Path tree = folder / "my tree";
  const Path original = distributionTree(buildableUnwinder(edit.backend)).directory;
  ASSERT_TRUE(runCommand({{"cp", "--archive", original, tree}}).status.succeeded());
  const auto expectStatus = [&](int status, const char* option) {
    const std::string before = listing(tree);
    const CommandResult result =
        runCommand({{"env", "UNWINDCHECK_CACHE=" + (folder / "the cache").string(), "CFLAGS=-O0", toolPath(),
                     "check", "--source", tree, "--arch", "aarch64", "--case", "compiled/*", "--baseline",
                     folder / "baseline.toml", option}});
    EXPECT_EQ(result.status.code, status) << result.output << result.errors;
    EXPECT_EQ(listing(tree), before);
  };
  auto save = [&, time = fs::last_write_time(tree / edit.file)](const std::string& text) mutable {
    writeFileAtomically(tree / edit.file, asBytes(text));
    fs::last_write_time(tree / edit.file, time -= std::chrono::hours(1));
  };
  const std::string text = readFile(tree / edit.file);
  const std::size_t place = text.find(edit.from);
  ASSERT_NE(place, std::string::npos);

  expectStatus(0, "--update-baseline");
  save(std::string(text).replace(place, edit.from.size(), edit.to));
  expectStatus(1, "--timeout=3");
  save(text + "not C\n");
  expectStatus(2, "--strict");
  save(text);
  expectStatus(0, "--strict");
}

TEST(RealTrees, TheGateFollowsEditsOfLibunwind) {
  expectTheGateToFollow({"libunwind", "src/dwarf/Gparser.c", "* dci->data_align", "* -dci->data_align"});
}

TEST(RealTrees, TheGateFollowsEditsOfElfutils) {
  expectTheGateToFollow({"libdw", "libdw/cfi.c", "operand * cie->code_alignment_factor", "operand * 64"});
}

// The built-in one is 1.6.2.
TEST(RealTrees, TheLocalBackendsRunTheTreesLibrary) {
  const Path tree = distributionTree(buildableUnwinder("libunwind-backtrace"), "trixie").directory;
  const CommandResult result = runTool({"check", "--backend", "libunwind-backtrace", "--source", tree,
                                        "--arch", "aarch64", "--case", "compiled/frame_pointer"});
  EXPECT_THAT(result.output, ::testing::ContainsRegex("libunwind-backtrace 1.8.1 +[0-9.]+%"))
      << result.errors;
}

// So neither our adapter nor QEMU is why libunwind on an i686 host fails on 64-bit samples.
TEST(RealTrees, TwoLinesMendLibunwindOnA32BitHost) {
  const ScratchDirectory folder;
  const Path tree = folder / "my tree";
  const Path original = distributionTree(buildableUnwinder("libunwind")).directory;
  ASSERT_TRUE(runCommand({{"cp", "--archive", original, tree}}).status.succeeded());
  const auto pcsRightOnI686 = [&] {
    const CommandResult result =
        runCommand({{"env", "UNWINDCHECK_CACHE=" + (folder / "the cache").string(), "CFLAGS=-O0", toolPath(),
                     "check", "--source", tree, "--host", "i686", "--arch", "x86_64", "--case", "regmap/*"}});
    EXPECT_THAT(result.output, ::testing::HasSubstr("libunwind@i686")) << result.errors;
    return result.output.find("100%    100%") != std::string::npos;
  };
  EXPECT_FALSE(pcsRightOnI686());
  for (const auto& [file, script] :
       {std::pair("include/dwarf_i.h",
                  "s/\\*addr & .*sizeof (unw_word_t).*;/*addr \\& -(unw_word_t) sizeof (unw_word_t);/"),
        {"src/dwarf/Gfind_proc_info-lsb.c",
         "s/remote_lookup (as, (uintptr_t) table/remote_lookup (as, di->u.rti.table_data/"}})
    ASSERT_TRUE(runCommand({{"sed", "--in-place", script, tree / file}}).status.succeeded());
  EXPECT_TRUE(pcsRightOnI686());
}

TEST(RealTrees, ElfutilsBuildsForAnotherHost) {
  const Path tree = distributionTree(buildableUnwinder("libdw")).directory;
  const CommandResult result =
      runTool({"check", "--source", tree, "--host", "aarch64", "--case", "regmap/*", "--strict"});
  EXPECT_EQ(result.status.code, 0) << result.output << result.errors;
  EXPECT_THAT(result.output, ::testing::HasSubstr("libdw@aarch64"));
}

// The default tests gate the versions of this machine's release.
void expectDebian13ToMatchItsBaseline(const char* backend) {
  const Path tree = distributionTree(buildableUnwinder(backend), "trixie").directory;
  const CommandResult result = runTool({"check", "--source", tree, "--strict"});
  EXPECT_EQ(result.status.code, 0) << result.output << result.errors;
  EXPECT_THAT(result.output, ::testing::Not(::testing::HasSubstr("has no baseline")));
}

TEST(RealTrees, LibunwindOfDebian13MatchesItsBaseline) { expectDebian13ToMatchItsBaseline("libunwind"); }

TEST(RealTrees, ElfutilsOfDebian13MatchesItsBaseline) { expectDebian13ToMatchItsBaseline("libdw"); }

}  // namespace
}  // namespace unwindcheck
