#include "bisect/repository.hpp"

#include <sstream>

#include "support/child_process.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// What `git bisect run` runs: it asks this process, which holds the build and the recordings, with a zero
// byte. If this process is gone, so is the answer, and git stops.
constexpr const char* kAskForTheSide = R"(printf '\0'; read -r side || exit 255; exit "$side")";

Command gitCommand(const Path& directory, const Words& arguments) {
  Command command{{"git", "-C", directory}};
  for (const char* setting : {"core.hooksPath=/dev/null", "core.fsmonitor=false", "submodule.recurse=false"})
    command.arguments.insert(command.arguments.end(), {"-c", setting});
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

Words linesOf(const std::string& text) {
  Words lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string firstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

// The first line of the output, for a question to which git may say no.
std::optional<std::string> ask(const Path& directory, const Words& arguments) {
  const CommandResult result = runCommand(gitCommand(directory, arguments));
  return result.status.succeeded() ? std::optional(firstLine(result.output)) : std::nullopt;
}

std::string git(const Path& directory, const Words& arguments) {
  const CommandResult result = runCommand(gitCommand(directory, arguments));
  if (!result.status.succeeded()) throw Error("git {} failed: {}", arguments[0], firstLine(result.errors));
  return result.output;
}

// Unlike `git log`, this is deaf to the user's settings.
std::string formatted(const Path& directory, const std::string& hash, const std::string& format) {
  const std::string text = git(directory, {"rev-list", "--max-count=1", "--format=" + format, hash, "--"});
  return text.substr(text.find('\n') + 1);
}

bool awaitQuestion(const FileDescriptor& gitOutput) {
  for (char byte = 0; read(gitOutput.get(), &byte, 1) == 1;) {
    if (byte == '\0') return true;
  }
  return false;
}

}  // namespace

Repository::Repository(Path directory) : directory_(std::move(directory)) {
  if (!findProgram("git")) throw Error("bisect needs git; run 'ci/setup checkout'");
  for (const std::string& variable : linesOf(git("/", {"rev-parse", "--local-env-vars"}))) {
    // Settings such as safe.directory stay.
    if (!variable.starts_with("GIT_CONFIG_")) unsetenv(variable.c_str());
  }
  if (!fs::is_directory(directory_))
    throw Error("'{}' is no folder; name a git checkout of the unwinder", directory_.string());
  const CommandResult found = runCommand(gitCommand(directory_, {"rev-parse", "--git-common-dir"}));
  if (!found.status.succeeded()) {
    throw Error("{} is no git repository ({}); name a git checkout of the unwinder", directory_.string(),
                firstLine(found.errors));
  }
  gitDirectory_ = fs::canonical(directory_ / firstLine(found.output));
  prefix_ = firstLine(git(directory_, {"rev-parse", "--show-prefix"}));
  // git would fetch what is missing into the user's repository.
  if (ask(directory_, {"config", "--get-regexp", R"(^(remote\..*\.promisor|extensions\.partialclone)$)"})) {
    throw Error("{} is a partial clone, which lacks the files of old commits; clone it without --filter",
                directory_.string());
  }
}

Commit Repository::commitNamed(const std::string& revision) const {
  const auto resolve = [&](const std::string& name) {
    return ask(directory_, {"rev-parse", "--verify", "--quiet", "--end-of-options", name});
  };
  // In two steps, because ":/text" would take the suffix for more text.
  std::optional<std::string> hash = resolve(revision);
  if (hash) hash = resolve(*hash + "^{commit}");
  if (!hash || hash->starts_with('^'))
    throw Error("{} has no revision '{}'; name a commit, a tag or a branch", directory_.string(), revision);
  return {*hash, firstLine(formatted(directory_, *hash, "%h %s"))};
}

std::optional<Commit> Repository::mergeBase(const Commit& one, const Commit& other) const {
  const std::optional<std::string> hash = ask(directory_, {"merge-base", one.hash, other.hash});
  return hash ? std::optional(commitNamed(*hash)) : std::nullopt;
}

std::string Repository::describe(const Commit& commit) const {
  return formatted(directory_, commit.hash, "commit %H%nAuthor: %an <%ae>%nDate:   %ai%n%n%w(0,4,4)%B");
}

Clone::Clone(const Repository& repository) : repository_(repository) {
  const Path& original = repository.gitDirectory();
  git(scratch_.path(), {"clone", "--quiet", "--shared", "--no-checkout", "--template=", "--config",
                        "core.autocrlf=false", "--config", "core.hooksPath=/dev/null", original, top_});
  // Of a shallow repository git copies the branches and shares nothing, but any commit may be an end.
  if (fs::exists(original / "shallow")) {
    fs::copy_file(original / "shallow", top_ / ".git/shallow", fs::copy_options::overwrite_existing);
    writeFileAtomically(top_ / ".git/objects/info/alternates", asBytes((original / "objects\n").string()));
  }
}

void Clone::checkOut(const Commit& commit) const {
  git(top_, {"checkout", "--quiet", "--force", "--detach", commit.hash});
}

std::vector<std::string> Clone::suspects() const {
  return linesOf(git(top_, {"rev-list", "--topo-order", "--reverse", "refs/bisect/bad", "--not",
                            "--glob=refs/bisect/good-*", "--"}));
}

std::vector<Commit> Clone::bisect(const Commit& before, const Commit& after, const Test& test) const {
  // git's own checkout would stop at a tracked file that the build has changed.
  git(top_, {"bisect", "start", "--no-checkout", after.hash, before.hash, "--"});
  Pipe questions;
  const Pipe answers;
  const MemoryFile errors;
  Command command = gitCommand(top_, {"bisect", "run", "sh", "-c", kAskForTheSide});
  command.input = answers.readEnd.get();
  command.output = questions.writeEnd.get();
  command.errors = errors.descriptor();
  ChildProcess run(command);
  questions.writeEnd = FileDescriptor();
  while (awaitQuestion(questions.readEnd)) {
    const Commit commit = repository_.commitNamed(firstLine(git(top_, {"rev-parse", "BISECT_HEAD"})));
    const Side side = test(commit, suspects().size());
    writeAll(answers.writeEnd.get(), asBytes(fmt::format("{}\n", static_cast<int>(side))));
  }
  // 2 means that only skipped commits are left.
  if (const ExitStatus status = run.wait(); !status.succeeded() && status.code != 2)
    throw Error("git bisect ended with {}: {}", status.describe(), firstLine(readFile(errors.path())));

  std::vector<Commit> commits;
  for (const std::string& hash : suspects()) commits.push_back(repository_.commitNamed(hash));
  return commits;
}

}  // namespace unwindcheck
