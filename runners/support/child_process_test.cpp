#include "support/child_process.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

TEST(ChildProcess, PassesArgumentsUntouched) {
  EXPECT_EQ(runCommand({{"printf", "[%s]", "a b", "", "\"q\"", "$HOME;"}}).output, "[a b][][\"q\"][$HOME;]");
}

TEST(ChildProcess, TellsAnExitFromASignal) {
  EXPECT_EQ(runCommand({{"sh", "-c", "exit 9"}}).status.describe(), "exit status 9");
  EXPECT_EQ(runCommand({{"sh", "-c", "kill -9 $$"}}).status.describe(), "signal SIGKILL");
}

TEST(ChildProcess, CanHaveAnEmptyEnvironment) {
  EXPECT_EQ(runCommand({.arguments = {"env"}, .inheritEnvironment = false}).output, "");
  EXPECT_NE(runCommand({{"env"}}).output, "");
}

TEST(ChildProcess, EndsWithItsOwner) {
  pid_t pid = 0;
  {
    ChildProcess child({{"sleep", "100"}});
    pid = child.pid();
    EXPECT_FALSE(child.waitFor(std::chrono::milliseconds(5)));
  }
  EXPECT_FALSE(std::filesystem::exists(fmt::format("/proc/{}", pid)));
}

TEST(ChildProcess, NamesAMissingProgram) {
  EXPECT_THAT([] { runCommand({{"no-such-program"}}); }, failsWith("cannot run no-such-program"));
}

}  // namespace
}  // namespace unwindcheck
