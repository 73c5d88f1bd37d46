// `bisect --kernel` on a history whose build command copies Debian's kernel, or that with a wrong ORC entry.
#include "judge/shell_words.hpp"
#include "support/testing.hpp"
#include "system/kernel_image.hpp"

namespace unwindcheck {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr std::string_view kHistory = R"(
  git init --quiet
  for image in stock stock missing text missing stock altered altered altered; do
    echo $image >image; echo >>log; git add .; git commit --quiet -m "Change $(wc -l <log) builds the $image image"
  done
)";

TEST(KernelHistory, NamesTheCommitThatSpoilsAnOrcEntry) {
  const ScratchDirectory images;
  const Path stock = distributionKernel(archNamed("x86_64")).file;
  std::filesystem::create_symlink(stock, images / "stock");
  ASSERT_EQ(runCommand({{ALTER_ORC, stock, "__task_pid_nr_ns", "offset", images / "altered"}}).errors, "");
  writeFileAtomically(images / "text", asBytes("no kernel"));

  const ScratchDirectory repository;
  const CommandResult made = runCommand(
      {.arguments = {"env", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test",
                     "EMAIL=test@example.org", "sh", "-ec", std::string(kHistory)},
       .directory = repository.path()});
  ASSERT_TRUE(made.status.succeeded()) << made.errors;

  const CommandResult result =
      runTool({"bisect", "--source", repository.path(), "--good", "HEAD~8", "--bad", "HEAD", "--case",
               "kernel-entry/syscall@nopti", "--build-command",
               fmt::format("cp {}/$(cat image) vmlinux", joinShellWords(std::vector{images.path().string()})),
               "--kernel", "vmlinux"});
  EXPECT_EQ(result.status.code, 0) << result.errors;
  EXPECT_THAT(result.errors, AllOf(HasSubstr("skipped, "), HasSubstr("passes"), HasSubstr("fails")));
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("This commit introduced kernel-"), HasSubstr(":__task_pid_nr_ns:"),
                    HasSubstr("Change 7 builds the altered image"), HasSubstr("the ORC entry is wrong")));
}

}  // namespace
}  // namespace unwindcheck
