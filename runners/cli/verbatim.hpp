// Keeps CLI11 from reading more into an argument than it says.
#pragma once

#include <CLI/CLI.hpp>
#include <span>

namespace unwindcheck {

// CLI11 splits `[a,b]` into a list, and gives `--name=` the next word. A mark at the end of such an argument
// hides it from both rules, and comes off again before any option sees the value.
inline void parseVerbatim(CLI::App& app, std::span<char*> arguments) {
  constexpr char kMark = '\x01';
  for (CLI::App* command : app.get_subcommands({})) {
    for (CLI::Option* option : command->get_options()) {
      option->transform([](std::string value) {
        if (value.ends_with(kMark)) value.pop_back();
        return value;
      });
    }
  }
  std::vector<std::string> lastFirst(arguments.rbegin(), arguments.rend());
  for (std::string& word : lastFirst) {
    if (word.ends_with(']') || word.ends_with('=') || word.ends_with(kMark)) word += kMark;
  }
  app.parse(lastFirst);
}

// For `transform`. CLI11 alone takes 010 for eight, and -1 for a huge number.
inline CLI::Validator decimal() {
  return {[](std::string& text) {
            if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
              return "'" + text + "' is not a whole number";
            text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
            return std::string();
          },
          ""};
}

}  // namespace unwindcheck
