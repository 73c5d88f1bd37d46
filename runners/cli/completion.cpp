// The scripts hold no names: they ask the tool, which looks at its own command line.
#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "judge/selection.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

using Words = std::vector<std::string>;

// With no candidates, each offers file names.
constexpr std::string_view kBash = R"script(_unwindcheck() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _unwindcheck unwindcheck
)script";

constexpr std::string_view kZsh = R"script(#compdef unwindcheck
_unwindcheck() {
  local -a candidates
  candidates=(${(f)"$(${~words[1]} --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#candidates )); then compadd -a candidates; else _files; fi
}
if [[ $funcstack[1] == _unwindcheck ]]; then _unwindcheck; else compdef _unwindcheck unwindcheck; fi
)script";

Words valuesOf(const CLI::Option& option) {
  Words values;
  // That is how CLI::IsMember describes itself: "TEXT:{quick,full}".
  const std::string type = option.get_type_name();
  if (const std::size_t brace = type.find('{'); brace != std::string::npos) {
    for (const std::string_view value :
         split(std::string_view(type).substr(brace + 1, type.find('}') - brace - 1), ','))
      values.emplace_back(value);
  } else if (option.check_lname("backend")) {
    values = builtInBackends();
  } else if (option.check_lname("arch")) {
    for (const Arch* arch : allArchs()) values.emplace_back(arch->name);
  } else if (option.check_lname("case")) {
    for (const SelectedRecording& recording : selectRecordings({}))
      values.push_back(recording.caseName.substr(0, recording.caseName.find('@')));
  }
  return values;
}

Words candidatesAfter(const CLI::App& app, Words before, std::string_view word) {
  if (before.empty()) return word.starts_with('-') ? optionNames(app) : subcommandNames(app);
  const auto commands =
      app.get_subcommands([&](const CLI::App* command) { return command->check_name(before[0]); });
  if (commands.empty() || std::ranges::count(before, "--") > 0) return {};
  const CLI::App& command = *commands.front();
  // Bash makes three words of --arch=i686.
  if (before.back() == "=") before.pop_back();
  const CLI::Option* option =
      before.back().starts_with('-') ? command.get_option_no_throw(before.back()) : nullptr;
  if (option != nullptr && option->get_items_expected_max() > 0) return valuesOf(*option);
  if (word.starts_with('-')) return optionNames(command);
  const auto positionals =
      command.get_options([](const CLI::Option* each) { return each->get_positional(); });
  return positionals.empty() || before.size() > 1 ? Words() : valuesOf(*positionals.front());
}

}  // namespace

Words subcommandNames(const CLI::App& app) {
  Words names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  return names;
}

Words optionNames(const CLI::App& command) {
  Words names;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  return names;
}

void printCompletions(const CLI::App& app, Words words) {
  if (words.empty() || words.back() == "=") words.emplace_back();
  const std::string word = words.back();
  words.pop_back();
  const Words candidates = candidatesAfter(app, words, word);
  for (const std::string& candidate : std::set(candidates.begin(), candidates.end())) {
    if (candidate.starts_with(word)) fmt::print("{}\n", printable(candidate));
  }
}

void addCompletion(CLI::App& app) {
  const auto shell = std::make_shared<std::string>();
  CLI::App* command =
      app.add_subcommand("completion", "Print the script that makes a shell complete this tool's words");
  command->footer(
      "Examples:\n  source <(unwindcheck completion bash)\n  unwindcheck completion zsh > "
      "~/.zfunc/_unwindcheck");
  command->add_option("SHELL", *shell)->required()->check(CLI::IsMember({"bash", "zsh"}));
  command->callback([shell] { fmt::print("{}", *shell == "bash" ? kBash : kZsh); });
}

}  // namespace unwindcheck
