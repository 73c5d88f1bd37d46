// What helps a user to find their way: help, completion, suggestions, `list`, `doctor` and `compare`.
#include <fmt/format.h>

#include <sstream>

#include "arch/arch.hpp"
#include "judge/shell_words.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

TEST(Help, EverySubcommandHasExamplesThatUseItsOptions) {
  std::istringstream names(runTool({"--complete", ""}).output);
  int count = 0;
  for (std::string name; names >> name; ++count) {
    const std::string help = runTool({name, "--help"}).output;
    ASSERT_THAT(help, ContainsRegex("Examples?:\n.*unwindcheck " + name));
    const std::string options = runTool({"--complete", name, "--"}).output;
    std::istringstream lines(help.substr(help.find("\nExample")));
    for (std::string line; std::getline(lines, line);) {
      if (line.find("unwindcheck " + name) == std::string::npos) continue;
      std::istringstream words(line);
      for (std::string word; words >> word && word != "--" && !word.starts_with('\'');) {
        if (!word.starts_with("--")) continue;
        EXPECT_THAT(options, HasSubstr(word + '\n')) << line;
      }
    }
  }
  EXPECT_GE(count, 9);
}

TEST(Suggestions, NameWhatWasProbablyMeant) {
  expectRefusal(runTool({"chekc"}), "did you mean 'check'");
  expectRefusal(runTool({"check", "--bakend", "libdw"}), "did you mean '--backend'");
  expectRefusal(runTool({"check", "--backend", "unwind"}), "did you mean 'libunwind'");
  expectRefusal(runTool({"check", "--arch", "arch64"}), "did you mean 'aarch64'");
  expectRefusal(runTool({"check", "--case", "callee_saved"}), "did you mean 'compiled/callee_saved'");
  EXPECT_THAT(runTool({"frobnicate"}).errors,
              AllOf(HasSubstr("unknown subcommand"), Not(HasSubstr("did you"))));
}

// What the script offers for the last of the words.
std::string offered(const std::string& shell, const Words& words) {
  const std::string script =
      shell == "bash"
          ? R"(source <("$1" completion bash); COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _unwindcheck "$1"; echo "${COMPREPLY[*]}")"
          : R"(compdef() {}; _files() { echo }; compadd() { echo ${(P)2} }; source <("$1" completion zsh); words=("$@"); CURRENT=$#; _unwindcheck)";
  Command command{{shell, "-c", script, shell, toolPath()}};
  command.arguments.insert(command.arguments.end(), words.begin(), words.end());
  return runCommand(command).output;
}

TEST(Completion, FollowsTheCommandLine) {
  for (const char* shell : {"bash", "zsh"}) {
    SCOPED_TRACE(shell);
    EXPECT_EQ(offered(shell, {"comp"}), "compare completion\n");
    EXPECT_EQ(offered(shell, {"explain", "--sa"}), "--sample\n");
    EXPECT_EQ(offered(shell, {"check", "--tier", "q"}), "quick\n");
    EXPECT_EQ(offered(shell, {"check", "--backend", "libd"}), "libdw\n");
    EXPECT_THAT(offered(shell, {"check", "--arch", ""}), HasSubstr("aarch64 i686"));
    EXPECT_EQ(offered(shell, {"check", "--case", "compiled/callee"}), "compiled/callee_saved\n");
    EXPECT_EQ(offered(shell, {"list", "b"}), "backends\n");
    EXPECT_EQ(offered(shell, {"check", "--json", ""}), "\n");
  }
}

TEST(Colour, IsForTerminalsUnlessNoColorIsSet) {
  const Words check{toolPath(), "check", "--backend", "reference", "--case", "cfi/states"};
  const auto onTerminal = [&](const char* setting) {
    return runCommand({{"env", "TERM=xterm", setting, "script", "-qc", joinShellWords(check), "/dev/null"}})
        .output;
  };
  EXPECT_THAT(onTerminal("NO_COLOR="), HasSubstr("\x1b[0m"));
  EXPECT_THAT(onTerminal("NO_COLOR=1"), AllOf(HasSubstr("PCs right"), Not(HasSubstr("\x1b[0m"))));
  EXPECT_THAT(runCommand({check}).output, AllOf(HasSubstr("PCs right"), Not(HasSubstr("\x1b"))));
}

TEST(List, NamesBackendsArchitecturesAndCases) {
  EXPECT_THAT(runTool({"list"}).output,
              AllOf(ContainsRegex("libdw +0\\.[0-9]+ +PCs, SP, registers +aarch64 i686"),
                    ContainsRegex("aarch64 +arm64"), HasSubstr("compiled/*")));
  EXPECT_THAT(runTool({"list", "cases"}).output, AllOf(HasSubstr("\ncompiled/leaf "), Not(HasSubstr("@"))));
  EXPECT_THAT(runTool({"list", "variants"}).output, HasSubstr("\ncompiled/leaf@"));
}

TEST(Compare, FailsOnlyTowardsTheWorseBackend) {
  const ScratchDirectory folder;
  const Path report = folder / "a report.json";
  runTool({"check", "--backend", "reference", "--backend", "libdw", "--arch", "aarch64", "--case",
           "aarch64/pac_a_key", "--json", report});
  EXPECT_EQ(runTool({"compare", report, report}).status.code, 0);
  const CommandResult worse =
      runTool({"compare", report, report, "--backend", "reference", "--backend", "libdw"});
  EXPECT_EQ(worse.status.code, 1);
  EXPECT_THAT(worse.output, HasSubstr("Broke\n  libdw:aarch64:aarch64/pac_a_key:"));
  const CommandResult better =
      runTool({"compare", report, report, "--backend", "libdw", "--backend", "reference"});
  EXPECT_EQ(better.status.code, 0);
  EXPECT_THAT(better.output, HasSubstr("Fixed\n  libdw:aarch64:aarch64/pac_a_key:"));
  expectRefusal(runTool({"compare", report, report, "--backend", "libdwf"}), "did you mean 'libdw'");
}

TEST(Doctor, TellsWhatIsMissingFromWhatStopsTheCheck) {
  const CommandResult healthy = runTool({"doctor"});
  EXPECT_THAT(healthy.output, ContainsRegex("ok +a baseline for reference"));
  EXPECT_EQ(healthy.status.code, 0);
  for (const Arch* arch : allArchs())
    EXPECT_THAT(healthy.output, HasSubstr(fmt::format("a C library for {} in", arch->name)));
  EXPECT_THAT(healthy.output, ContainsRegex("ok +qemu-aarch64 [0-9.]+ records"));

  const CommandResult bare = runCommand({{"env", "PATH=/nonexistent", toolPath(), "doctor"}});
  EXPECT_EQ(bare.status.code, 0);
  EXPECT_THAT(bare.output, ContainsRegex("missing +qemu-aarch64\n +-> run ci/setup"));

  // A copy of the tool with one backend and one recording, and neither plugin nor baseline.
  const ScratchDirectory root;
  const auto copyIn = [&](const Path& from, const Path& to) {
    fs::create_directories((root / to).parent_path());
    fs::copy(from, root / to, fs::copy_options::recursive);
  };
  copyIn(toolPath(), "bin/unwindcheck");
  copyIn(libraryDirectory() / "backends/reference", "lib/unwindcheck/backends/reference");
  copyIn(shareDirectory() / "golden/recordings/cfi/states.i686.ucr",
         "share/unwindcheck/golden/recordings/a.ucr");
  const Command doctor{{root / "bin/unwindcheck", "doctor"}};
  const CommandResult small = runCommand(doctor);
  EXPECT_EQ(small.status.code, 0);
  EXPECT_THAT(small.output,
              AllOf(HasSubstr("--backend reference --update-baseline"), HasSubstr("through its GDB stub")));

  fs::remove(root / "lib/unwindcheck/backends/reference/any");
  copyIn(*findProgram("false"), "lib/unwindcheck/backends/reference/any");
  EXPECT_THAT(runCommand(doctor).output, ContainsRegex("BROKEN +reference for i686"));
  EXPECT_EQ(runCommand(doctor).status.code, 2);
  fs::remove_all(root / "lib/unwindcheck/backends/reference");
  copyIn(libraryDirectory() / "backends/reference", "lib/unwindcheck/backends/reference");
  fs::resize_file(root / "share/unwindcheck/golden/recordings/a.ucr", 100);
  EXPECT_EQ(runCommand(doctor).status.code, 2);
}

}  // namespace
}  // namespace unwindcheck
