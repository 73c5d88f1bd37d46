// `bisect` as a user runs it, on a tiny repository whose backend is libdw made faulty on purpose.
#include <csignal>

#include "judge/shell_words.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

struct BisectTest : ::testing::Test {
  BisectTest() {
    fs::create_directory(repository);
    fs::create_directory(temporary);
    shell("git init --quiet --initial-branch main");
  }

  std::string shell(const std::string& script) const {
    const CommandResult result =
        runCommand({.arguments = {"env", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=test",
                                  "GIT_COMMITTER_NAME=test", "EMAIL=test@example.org", "sh", "-ec", script},
                    .directory = repository});
    EXPECT_TRUE(result.status.succeeded()) << script << '\n' << result.errors;
    return result.output;
  }

  // Each is a mode of faulty-backend, or "broken". Commits are tagged c0, c1 and so on.
  void commit(const Words& modes) {
    for (const std::string& mode : modes) {
      shell(fmt::format(
          "echo {0} >mode; echo {1} >number; git add .; git commit -qm 'Change {1}.'; git tag c{1}", mode,
          commits++));
    }
  }

  Command command(const std::string& good, const std::string& bad, const Words& more = {}) const {
    Command bisect{{"env", "TMPDIR=" + temporary.string(), toolPath(), "bisect", "--source", source, "--good",
                    good, "--bad", bad, "--arch", "aarch64", "--case", "compiled/callee_saved",
                    "--build-command", build, "--backend-command",
                    joinShellWords({"sh", "-c", "exec \"$0\" $(cat built)", FAULTY_BACKEND})}};
    bisect.arguments.insert(bisect.arguments.end(), more.begin(), more.end());
    return bisect;
  }

  CommandResult bisect(const std::string& good, const std::string& bad, const Words& more = {}) const {
    return runCommand(command(good, bad, more));
  }

  void expectCommit(const CommandResult& result, const std::string& deed, const std::string& tag) const {
    EXPECT_EQ(result.status.code, 0) << result.errors;
    EXPECT_THAT(result.output,
                AllOf(HasSubstr("This commit " + deed), HasSubstr("commit " + shell("git rev-parse " + tag))))
        << result.errors;
  }

  // A bisection in progress, a stash, staged, changed and untracked files, and a hook.
  void startOwnWork() const {
    shell(
        "git bisect start HEAD c0; echo stashed >mode; git stash -q; echo staged >mode; git add mode;"
        "echo changed >mode; echo new >untracked; mkdir -p .git/hooks;"
        "printf '#!/bin/sh\\ntouch \"$0.ran\"' >.git/hooks/post-checkout; chmod +x .git/hooks/post-checkout");
  }

  std::string everyFile() const { return shell("find . -printf '%p %s %T@ %C@\\n'"); }

  ScratchDirectory folder;
  Path repository = folder / "my unwinder";
  Path source = repository;
  Path temporary = folder / "temporary files";
  // It changes a tracked file too, as some builds do.
  std::string build =
      "echo more >>number; if grep -q broken mode; then echo 'error: no luck'; false; "
      "else cp mode built; fi";
  int commits = 0;
};

TEST_F(BisectTest, FindsARegressionAndAFixWithTheEndsInEitherOrder) {
  commit({"none", "none", "none", "stops-early", "stops-early", "stops-early", "none", "none"});
  expectCommit(bisect("c0", "c5"), "introduced", "c3");
  expectCommit(bisect("c5", "c0"), "introduced", "c3");
  expectCommit(bisect("HEAD", "c3"), "fixed", "c6");
  expectCommit(bisect("c3", "HEAD"), "fixed", "c6");
  expectCommit(bisect("c2", "c3"), "introduced", "c3");
}

TEST_F(BisectTest, FollowsAFaultOfTheCache) {
  commit({"none", "none", "stale-cache", "stale-cache", "stale-cache"});
  expectCommit(bisect("c0", "c4"), "introduced", "c2");
  expectCommit(bisect("c0", "c4", {"--finding", "faulty:aarch64:*:*:order-dependent:unwinder"}), "introduced",
               "c2");
}

TEST_F(BisectTest, SkipsWhatDoesNotBuildOrStartOrHidesTheFault) {
  for (const auto& [mode, why] : {std::pair{"broken", "error: no luck"}, std::pair{"no-such-mode", "usage"},
                                  std::pair{"off-by-one", "another way"}}) {
    const int first = commits;
    commit({"none", "stops-early", "stops-early", mode, mode, "stops-early", "stops-early", "stops-early"});
    const CommandResult result = bisect(fmt::format("c{}", first), "HEAD");
    expectCommit(result, "introduced", fmt::format("c{}", first + 1));
    EXPECT_THAT(result.errors, AllOf(HasSubstr("skipped"), HasSubstr(why)));
  }
}

TEST_F(BisectTest, NamesTheRangeWhenTheCommitHidesAmongSkippedOnes) {
  commit({"none", "none", "broken", "broken", "stops-early", "stops-early"});
  const CommandResult result = bisect("c0", "c5");
  EXPECT_EQ(result.status.code, 1) << result.errors;
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("One of these 3 commits introduced"), HasSubstr("Change 2.: skipped"),
                    HasSubstr("Change 3.: skipped"), HasSubstr("Change 4.: fails"),
                    Not(HasSubstr("Change 1.")), Not(HasSubstr("Change 5."))));
}

TEST_F(BisectTest, SaysWhichDifferenceItFollowsAndTakesAnother) {
  commit({"forgets-registers", "forgets-registers", "none", "none", "stops-early", "stops-early"});
  const CommandResult result = bisect("c0", "c5");
  expectCommit(result, "introduced", "c4");
  EXPECT_THAT(result.errors, AllOf(HasSubstr("Following faulty:aarch64:"), HasSubstr("--finding")));
  expectCommit(bisect("c0", "c5", {"--finding", "faulty:aarch64:*:*:missing-register:unwinder"}), "fixed",
               "c2");
  EXPECT_THAT(bisect("c0", "c5", {"--finding", "faulty:aarch64:*:*:crash:unwinder"}).errors,
              HasSubstr("the ends do not differ in"));
}

TEST_F(BisectTest, LooksOnTheBranchThatChanged) {
  commit({"stops-early", "stops-early", "stops-early"});
  shell("git checkout -q --detach c0");
  commit({"stops-early", "none", "none"});
  expectCommit(bisect("c5", "c2"), "fixed", "c4");
  expectCommit(bisect("c2", "c5"), "fixed", "c4");
}

TEST_F(BisectTest, TakesShallowAndBareRepositoriesAndLinkedWorktrees) {
  commit({"none", "none", "none", "stops-early", "stops-early"});
  shell(
      "git clone -q --depth 4 \"file://$PWD\" ../shallow; git clone -q --bare . ../bare;"
      "git worktree add -q --detach ../linked");
  for (const char* name : {"shallow", "bare", "linked"}) {
    source = folder / name;
    expectCommit(bisect("HEAD~3", "HEAD"), "introduced", "c3");
  }
}

TEST_F(BisectTest, LeavesTheRepositoryAloneEvenFromAHook) {
  commit({"none", "none", "stops-early", "stops-early"});
  startOwnWork();
  const std::string before = everyFile();
  Command inHook = command("c0", "main");
  inHook.arguments.insert(inHook.arguments.begin() + 1,
                          {"GIT_DIR=" + (repository / ".git").string(),
                           "GIT_INDEX_FILE=" + (repository / ".git/index").string()});
  expectCommit(runCommand(inHook), "introduced", "c2");
  EXPECT_EQ(everyFile(), before);
  EXPECT_TRUE(fs::is_empty(temporary));
}

TEST_F(BisectTest, LeavesTheRepositoryAloneWhenItIsInterrupted) {
  commit({"none", "waits", "stops-early"});
  startOwnWork();
  const std::string before = everyFile();
  const Path mark = folder / "building";
  build = fmt::format("if grep -q waits mode; then touch {}; exec sleep 600; fi; cp mode built",
                      joinShellWords({mark}));
  for (const int signal : {SIGINT, SIGKILL}) {
    Command interruptible = command("c0", "c2");
    interruptible.arguments.insert(interruptible.arguments.begin() + 1, "--default-signal=INT");
    const MemoryFile progress;
    interruptible.errors = progress.descriptor();
    ChildProcess process(interruptible);
    while (!fs::remove(mark)) ASSERT_FALSE(process.waitFor(std::chrono::milliseconds(10)));
    kill(process.pid(), signal);
    EXPECT_EQ(process.wait().signal, signal);
    EXPECT_EQ(everyFile(), before);
    EXPECT_EQ(fs::is_empty(temporary), signal == SIGINT);
  }
}

TEST_F(BisectTest, RefusesWhatCannotBeBisected) {
  commit({"none", "none", "broken"});
  expectRefusal(bisect("c0", "v9"), "has no revision 'v9'");
  expectRefusal(bisect("c0..c1", "c1"), "has no revision 'c0..c1'");
  expectRefusal(bisect("c2", "HEAD"), "are both");
  expectRefusal(runTool({"bisect", "--source", source, "--good", "c0", "--bad", "c1"}),
                "my unwinder is not the source of libunwind, elfutils or Linux");
  for (const auto& [bad, cause] :
       {std::pair{"c1", "give the same findings"}, std::pair{"c2", "--bad must be a revision that builds"}}) {
    CommandResult result = bisect("c0", bad);
    // Progress comes before it.
    result.errors.erase(0, result.errors.find("unwindcheck: "));
    expectRefusal(result, cause);
  }
  source = temporary;
  expectRefusal(bisect("c0", "c1"), "is no git repository");
  source = folder / "nowhere";
  expectRefusal(bisect("c0", "c1"), "is no folder");
}

}  // namespace
}  // namespace unwindcheck
