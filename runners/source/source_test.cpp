// What needs no build of a real unwinder.
#include "source/tree_build.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

struct SourceTest : ::testing::Test {
  // The outline of libunwind's tree, around one file that does not compile.
  SourceTest() {
    setenv("UNWINDCHECK_CACHE", (folder / "the cache").c_str(), 1);
    write("include/libunwind-common.h.in", "");
    write("src/step.c", "int step = first_mistake;\n");
    write("configure",
          "mkdir src; printf 'step.o: ../../source/src/step.c\\n\\tgcc -c $<\\nall: step.o\\n' "
          ">src/Makefile\n");
  }
  ~SourceTest() override { unsetenv("UNWINDCHECK_CACHE"); }

  void write(const Path& name, const std::string& text) const {
    fs::create_directories((tree / name).parent_path());
    writeFileAtomically(tree / name, asBytes(text));
  }

  static CommandResult check(const Path& source) {
    return runTool({"check", "--arch", "i686", "--source", source});
  }

  ScratchDirectory folder;
  Path tree = folder / "my tree";
};

TEST_F(SourceTest, ABrokenTreeGivesTheFirstErrorAndTheLog) {
  const CommandResult result = check(tree);
  expectRefusal(result, "my tree does not build: src/step.c:1:12: error: 'first_mistake' undeclared");
  const std::size_t start = result.errors.find("; see ") + 6;
  EXPECT_THAT(readFile(result.errors.substr(start, result.errors.size() - start - 1)),
              HasSubstr("first_mistake"));
  EXPECT_EQ(std::distance(fs::recursive_directory_iterator(tree), {}), 5);
}

TEST_F(SourceTest, AnEditCountsEvenWithTheSameSizeAndAnOlderTime) {
  expectRefusal(check(tree), "first_mistake");
  const auto time = fs::last_write_time(tree / "src/step.c");
  write("src/step.c", "int step = other_mistake;\n");
  fs::last_write_time(tree / "src/step.c", time - std::chrono::hours(1));
  expectRefusal(check(tree), "other_mistake");
}

TEST_F(SourceTest, ATarballReadsAsItsTree) {
  ASSERT_TRUE(runCommand({{"tar", "czf", "a b.tar.gz", "my tree"}, folder.path()}).status.succeeded());
  expectRefusal(check(folder / "a b.tar.gz"), "a b.tar.gz does not build: src/step.c:1");
}

TEST_F(SourceTest, OnlyTheTreesFaultIsTreeDoesNotBuild) {
  EXPECT_THROW(TreeBuild(openSourceTree(tree)).update(allArchs()), TreeDoesNotBuild);
  try {
    TreeBuild(openSourceTree(tree), {.cc = "no-such-compiler"}).update(allArchs());
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(dynamic_cast<const TreeDoesNotBuild*>(&error), nullptr);
    EXPECT_THAT(error.what(), HasSubstr("correct CC"));
  }
}

TEST_F(SourceTest, RefusesWhatItCannotBuild) {
  expectRefusal(check(folder / "nowhere"), "does not exist");
  expectRefusal(check(tree / "src"), "name the tree's top directory");
  expectRefusal(check(tree / "configure"), "cannot unpack");
  expectRefusal(runTool({"check", "--source", tree, "--backend", "libdw"}),
                "the source of libunwind, not of libdw");
  expectRefusal(runTool({"check", "--source", tree, "--backend", "reference"}), "--backend-command");
  expectRefusal(runTool({"check", "--source", tree, "--backend", "libdw", "--backend", "libunwind"}),
                "one backend");
  setenv("UNWINDCHECK_CACHE", (tree / "cache").c_str(), 1);
  expectRefusal(check(tree), "would write in");
  EXPECT_FALSE(fs::exists(tree / "cache"));
}

}  // namespace
}  // namespace unwindcheck
