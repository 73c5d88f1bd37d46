// `bisect` on libunwind itself, with the history that make-history plants.
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(RealHistory, BisectNamesThePlantedRegressionAndItsFix) {
  const ScratchDirectory folder;
  const Path repository = folder / "my libunwind";
  const CommandResult made = runCommand({{MAKE_HISTORY, repository}});
  ASSERT_TRUE(made.status.succeeded()) << made.errors;
  const auto expectCommit = [&](const char* good, const char* bad, const std::string& deed, const char* tag) {
    const CommandResult result = runCommand(
        {{"env", "UNWINDCHECK_CACHE=" + (folder / "cache").string(), toolPath(), "bisect", "--backend",
          "libunwind", "--source", repository, "--good", good, "--bad", bad, "--case", "cfi/*"}});
    const std::string hash = runCommand({{"git", "-C", repository, "rev-parse", tag}}).output;
    EXPECT_EQ(result.status.code, 0) << result.errors;
    EXPECT_THAT(result.output,
                AllOf(HasSubstr("This commit " + deed + " libunwind:"), HasSubstr("commit " + hash)));
    return result.errors;
  };
  EXPECT_THAT(expectCommit("start", "release", "introduced", "regression"),
              HasSubstr("Leave a line unfinished: skipped, libunwind does not build: src/dwarf/Gparser.c"));
  expectCommit("main", "release", "fixed", "fix");
}

}  // namespace
}  // namespace unwindcheck
