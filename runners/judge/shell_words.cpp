#include "judge/shell_words.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

bool isOneOf(char character, std::string_view set) { return set.find(character) != std::string_view::npos; }

std::string shellWord(const std::string& word) {
  const auto isPlain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || isOneOf(char(byte), "_-+./@%:,=");
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
  std::string text = "'";
  for (const char character : word) text += character == '\'' ? R"('\'')" : std::string(1, character);
  return text + "'";
}

}  // namespace

std::vector<std::string> splitShellWords(std::string_view command) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char character = command[i];
    const bool escapes = character == '\\' && i + 1 < command.size() &&
                         (quote == 0 || (quote == '"' && isOneOf(command[i + 1], "$`\"\\\n")));
    if (escapes && command[i + 1] == '\n') {
      ++i;
      continue;
    }
    if (quote == 0 && isOneOf(character, " \t\n")) {
      inWord = false;
      continue;
    }
    if (!inWord) words.emplace_back();
    inWord = true;
    if (escapes) {
      words.back() += command[++i];
    } else if (quote == 0 ? isOneOf(character, "'\"") : character == quote) {
      quote = quote == 0 ? character : '\0';
    } else {
      words.back() += character;
    }
  }
  if (quote != 0) throw Error("a quote is not closed in the command {}", command);
  return words;
}

std::string joinShellWords(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += (command.empty() ? "" : " ") + shellWord(word);
  return command;
}

}  // namespace unwindcheck
