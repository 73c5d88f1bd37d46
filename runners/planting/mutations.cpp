#include "planting/mutations.hpp"

#include <fmt/core.h>

#include <map>
#include <regex>

#include "planting/c_text.hpp"

namespace unwindcheck {
namespace {

using Texts = std::vector<std::string>;

const std::map<std::string, Texts> kSwaps{
    {"<", {"<=", ">="}}, {"<=", {"<", ">"}}, {">", {">=", "<="}}, {">=", {">", "<"}}, {"==", {"!="}},
    {"!=", {"=="}},      {"&&", {"||"}},     {"||", {"&&"}},      {"!", {""}},        {"~", {""}},
    {"+", {"-"}},        {"/", {"*"}},       {"%", {"/"}},        {"|", {"&"}},       {"^", {"|"}},
    {"<<", {">>"}},      {">>", {"<<"}},     {"++", {"--"}},      {"--", {"++"}},     {"+=", {"-="}},
    {"-=", {"+="}},      {"*=", {"+="}},     {"|=", {"&="}},      {"&=", {"|="}},     {"^=", {"|="}},
    {"<<=", {">>="}},    {">>=", {"<<="}},   {"true", {"false"}}, {"false", {"true"}}};

// These mean something else in front of one operand.
const std::map<std::string, Texts> kBinarySwaps{{"-", {"+"}}, {"*", {"+"}}, {"&", {"|"}}};

struct Rename {
  std::regex from;
  const char* to;
};

Texts renamed(const std::string& name, const std::vector<Rename>& renames) {
  Texts names;
  for (const auto& [from, to] : renames) {
    if (std::regex_match(name, from)) names.push_back(std::regex_replace(name, from, to));
  }
  return names;
}

// The other sign, and half the width.
Texts otherTypes(const std::string& name) {
  static const std::vector<Rename> kRenames{{std::regex(R"(u(int\d+_t))"), "$1"},
                                            {std::regex(R"(int\d+_t)"), "u$&"},
                                            {std::regex("(u?int)64_t"), "$0132_t"},
                                            {std::regex("(u?int)32_t"), "$0116_t"},
                                            {std::regex("(u?int)16_t"), "$018_t"},
                                            {std::regex("Dwarf_Sword"), "Dwarf_Word"},
                                            {std::regex("Dwarf_Word"), "Dwarf_Sword"},
                                            {std::regex("unw_sword_t"), "unw_word_t"},
                                            {std::regex("unw_word_t"), "unw_sword_t"},
                                            {std::regex("int|long"), "unsigned $&"},
                                            {std::regex("unsigned"), "int"}};
  return renamed(name, kRenames);
}

Texts otherReads(const std::string& name) {
  static const std::vector<Rename> kRenames{{std::regex(R"((.*)u(leb128.*|byte_.*|8|16|32|64))"), "$1s$2"},
                                            {std::regex(R"((.*)s(leb128.*|byte_.*|8|16|32|64))"), "$1u$2"},
                                            {std::regex("(.*read[us])64"), "$0132"},
                                            {std::regex("(.*read[us])32"), "$0116"},
                                            {std::regex("(.*read[us])16"), "$018"},
                                            {std::regex("read_8(.byte_.*)"), "read_4$1"},
                                            {std::regex("read_4(.byte_.*)"), "read_2$1"}};
  return renamed(name, kRenames);
}

Texts neighbours(const std::string& number) {
  std::size_t digits = 0;
  const std::uint64_t value = std::stoull(number, &digits, 0);
  const auto written = [&](std::uint64_t other) {
    return (number.starts_with("0x") ? fmt::format("{:#x}", other) : std::to_string(other)) +
           number.substr(digits);
  };
  return value == 0 ? Texts{written(1)} : Texts{written(value + 1), written(value - 1)};
}

char lastCharacter(std::string_view text) {
  const std::size_t place = text.find_last_not_of(" \t");
  return place == std::string::npos ? ' ' : text[place];
}

char firstCharacter(std::string_view text) {
  const std::size_t place = text.find_first_not_of(" \t");
  return place == std::string::npos ? ' ' : text[place];
}

// A binary operator has space on both sides, or touches an operand on both.
bool isBinary(std::string_view before, std::string_view after) {
  if (after.empty() || after[0] == ' ') return true;
  return !before.empty() && (std::isalnum(before.back()) != 0 || before.back() == ']');
}

Texts replacementsOf(const std::string& token, std::string_view before, std::string_view after) {
  if (const auto swap = kSwaps.find(token); swap != kSwaps.end()) return swap->second;
  if (const auto swap = kBinarySwaps.find(token); swap != kBinarySwaps.end()) {
    if (isBinary(before, after)) return swap->second;
    return token == "-" ? Texts{""} : Texts{};
  }
  if (std::isdigit(token[0]) != 0) return neighbours(token);
  if (lastCharacter(before) == '(' && (firstCharacter(after) == ')' || firstCharacter(after) == '*'))
    return otherTypes(token);
  return firstCharacter(after) == '(' ? otherReads(token) : Texts{};
}

void addTokenMutations(const std::string& line, std::size_t number, std::vector<Mutation>& mutations) {
  static const std::regex kToken(R"(\w+|->|<<=?|>>=?|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=?|~)");
  for (std::sregex_iterator token(line.begin(), line.end(), kToken), none; token != none; ++token) {
    const auto column = static_cast<std::size_t>(token->position());
    const auto length = static_cast<std::size_t>(token->length());
    const std::string_view view = line;
    const std::string_view after = view.substr(column + length);
    for (const std::string& text : replacementsOf(token->str(), view.substr(0, column), after))
      mutations.push_back({number, column, length, text});
    if ((token->str() != "if" && token->str() != "while") || firstCharacter(after) != '(') continue;
    const std::size_t open = line.find('(', column);
    if (const std::size_t close = closingBracket(line, open); close != std::string::npos)
      mutations.push_back({number, open + 1, close - open - 1, "", true});
  }
}

void addDroppedStatement(const std::string& line, std::size_t number, std::vector<Mutation>& mutations) {
  static const std::regex kStatement(
      R"(\s*(?!(?:return|if|while|for|else)\b)((?:[^\s;]+ *(?:[-+*|&^]|<<|>>)?=[^=]|\w+ *\(|\+\+|--|[^\s;]+(?:\+\+|--))[^;]*);\s*)");
  if (std::smatch match; std::regex_match(line, match, kStatement)) {
    mutations.push_back(
        {number, static_cast<std::size_t>(match.position(1)), static_cast<std::size_t>(match.length(1)), ""});
  }
}

}  // namespace

std::string Mutation::appliedTo(std::string sourceLine) const {
  return sourceLine.replace(column, length, negates ? "!(" + sourceLine.substr(column, length) + ")" : text);
}

std::vector<Mutation> mutationsOf(const std::string& code) {
  std::vector<Mutation> mutations;
  bool startsStatement = true;
  std::size_t number = 0;
  for (const std::string& line : splitLines(code)) {
    ++number;
    if (lastCharacter(line) == ' ') continue;
    addTokenMutations(line, number, mutations);
    if (startsStatement) addDroppedStatement(line, number, mutations);
    startsStatement =
        std::string_view(";{}:)").find(lastCharacter(line)) != std::string::npos || line.ends_with("else");
  }
  return mutations;
}

}  // namespace unwindcheck
