#include "judge/shell_words.hpp"
#include "scoreboard/scores.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;

TEST(Scoreboard, ALongFamilyCountsAsMuchAsAShortOne) {
  WeighedShare share;
  EXPECT_EQ(share.value(), std::nullopt);
  share.add("long", 600'000, 600'000);
  share.add("long", 400'000, 400'000);
  share.add("short", 0, 10);
  share.add("without such samples", 0, 0);
  EXPECT_THAT(share.value(), Optional(0.5));
}

std::string scoreOf(const std::string& mode, const std::string& caseName) {
  const CommandResult result = runTool({"scoreboard", "--arch", "i686", "--case", caseName,
                                        "--backend-command", joinShellWords({FAULTY_BACKEND, mode})});
  EXPECT_TRUE(result.status.succeeded()) << result.errors;
  return result.output;
}

TEST(Scoreboard, TellsStoppingFromMisleading) {
  EXPECT_THAT(scoreOf("none", "compiled/leaf"), HasSubstr("| faulty 1 | 100% | 100% | 0% | - | "));
  EXPECT_THAT(scoreOf("answers-nothing", "compiled/leaf"), HasSubstr("| faulty 1 | 0% | 0% | 0% | - | - |"));
  EXPECT_THAT(scoreOf("loops", "compiled/leaf"), HasSubstr("| faulty 1 | 0% | 0% | 100% | - | "));
}

TEST(Scoreboard, CodeWithoutTablesCountsOnlyAsGuessing) {
  const CommandResult result =
      runTool({"scoreboard", "--arch", "i686", "--case", "notables/*", "--backend", "reference"});
  EXPECT_THAT(result.output,
              ::testing::ContainsRegex(R"(reference 1 \| 100% \| 100% \| 0% \| [0-9]\.?[0-9]?% )"));
}

}  // namespace
}  // namespace unwindcheck
