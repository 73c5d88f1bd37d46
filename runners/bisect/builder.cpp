#include "bisect/builder.hpp"

#include "judge/shell_words.hpp"
#include "support/child_process.hpp"

namespace unwindcheck {
namespace {

// The first line that speaks of an error, or else the last.
std::string complaintIn(std::string_view output) {
  std::string_view complaint = "no output";
  for (const std::string_view line : split(output, '\n')) {
    if (!line.empty()) complaint = line;
    if (line.find("error:") != std::string_view::npos) break;
  }
  return std::string(complaint);
}

}  // namespace

Builder::Builder(Recipe recipe, Path tree, const Path& origin)
    : recipe_(std::move(recipe)), tree_(std::move(tree)) {
  if (recipe_.backendCommand) {
    if (splitShellWords(*recipe_.backendCommand).empty())
      throw Error("--backend-command is empty; give a program and its arguments");
    return;
  }
  SourceTree source = identifySourceTree(tree_, origin, recipe_.backend);
  // The tree's path is new each time, but a second bisection should not have to configure again.
  const Path directory =
      cacheDirectory() / "builds" /
      fmt::format("bisect-{}-{}", source.unwinder->buildName(), digestOf(canonical(origin).string()));
  source.origin = source.unwinder->package;
  known_.emplace(std::move(source), BuildOptions{directory});
}

void runBuildCommand(const std::string& command, const Path& tree) {
  const CommandResult result =
      runCommand({.arguments = {"sh", "-c", "exec 2>&1; " + command}, .directory = tree});
  if (result.status.succeeded()) return;
  throw TreeDoesNotBuild("the build command ended with {}: {}", result.status.describe(),
                         complaintIn(result.output + result.errors));
}

BackendSource Builder::build(std::span<const SelectedRecording> recordings) const {
  if (!is_directory(tree_)) throw TreeDoesNotBuild("it lacks the folder that --source names");
  if (known_) {
    std::vector<const Arch*> archs;
    for (const SelectedRecording& recording : recordings) archs.push_back(recording.arch);
    known_->update(archs);
    return [this](const Arch& arch) { return known_->backend(arch); };
  }
  if (recipe_.buildCommand) runBuildCommand(*recipe_.buildCommand, tree_);
  std::vector<std::string> words = splitShellWords(*recipe_.backendCommand);
  const std::string name = Path(words[0]).filename();
  words.insert(words.begin(), {"env", "--chdir", tree_, "--"});
  return [spec = BackendSpec{name, words}](const Arch&) { return spec; };
}

}  // namespace unwindcheck
