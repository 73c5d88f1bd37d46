#include "formats/output_folder.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

TEST(OutputFolderTest, TakesANewOrAnEmptyFolder) {
  const ScratchDirectory scratch;
  for (const Path& path : {scratch.path(), scratch / "new folder"}) {
    OutputFolder folder(path);
    folder.write("a/b/file", asBytes("text"));
    folder.keep();
  }
  EXPECT_EQ(readFile(scratch / "a/b/file"), "text");
  EXPECT_EQ(readFile(scratch / "new folder/a/b/file"), "text");
}

TEST(OutputFolderTest, LeavesWhatIsThereAlone) {
  const ScratchDirectory scratch;
  writeFileAtomically(scratch / "mine", asBytes("text"));
  create_symlink(scratch / "nowhere", scratch / "link");
  for (const Path& path : {scratch.path(), scratch / "mine", scratch / "link"})
    EXPECT_THAT([&] { OutputFolder{path}; }, failsWith("is not an empty folder"));
  EXPECT_EQ(readFile(scratch / "mine"), "text");
  EXPECT_FALSE(exists(scratch / "nowhere"));
}

TEST(OutputFolderTest, TakesBackOnlyItsOwnFilesWhenItIsNotKept) {
  const ScratchDirectory scratch;
  OutputFolder(scratch / "gone").write("a/file", {});
  EXPECT_FALSE(exists(scratch / "gone"));
  {
    OutputFolder folder(scratch / "shared");
    folder.write("ours", {});
    writeFileAtomically(scratch / "shared/theirs", asBytes("text"));
    EXPECT_THAT([&] { folder.write("theirs", {}); }, failsWith("File exists"));
  }
  EXPECT_FALSE(exists(scratch / "shared/ours"));
  EXPECT_EQ(readFile(scratch / "shared/theirs"), "text");
}

TEST(OutputFolderTest, WritesNothingOutside) {
  const ScratchDirectory scratch;
  OutputFolder folder(scratch / "out");
  for (const Path& name : {Path("../file"), Path("a/../../file"), scratch / "file"})
    EXPECT_THAT([&] { folder.write(name, {}); }, failsWith("is not inside"));
}

TEST(OutputFolderTest, AnyTextGivesAPlainName) {
  EXPECT_EQ(plainFileName("libstdc++.so.6"), "libstdc++.so.6");
  EXPECT_EQ(plainFileName("../a b\n"), "_.._a_b_");
  EXPECT_EQ(plainFileName(".."), "_..");
  EXPECT_EQ(plainFileName(""), "_");
  EXPECT_LT(plainFileName(std::string(5000, 'a')).size(), 255);
}

}  // namespace
}  // namespace unwindcheck
