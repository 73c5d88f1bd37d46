#include "support/files.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

TEST(AtomicWrite, ReplacesTheFileAndLeavesNothingElse) {
  const ScratchDirectory scratch;
  writeFileAtomically(scratch / "file", asBytes("old"));
  writeFileAtomically(scratch / "file", asBytes("new"));
  EXPECT_EQ(readFile(scratch / "file"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(AtomicWrite, WritesThroughALink) {
  const ScratchDirectory scratch;
  writeFileAtomically(scratch / "file", asBytes("old"));
  std::filesystem::create_symlink("file", scratch / "link");
  writeFileAtomically(scratch / "link", asBytes("new"));
  EXPECT_EQ(readFile(scratch / "file"), "new");
}

TEST(AtomicWrite, NamesAMissingDirectory) {
  const ScratchDirectory scratch;
  EXPECT_THAT([&] { writeFileAtomically(scratch / "absent/file", {}); }, failsWith("absent: No such file"));
}

}  // namespace
}  // namespace unwindcheck
