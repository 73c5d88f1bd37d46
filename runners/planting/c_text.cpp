#include "planting/c_text.hpp"

#include <algorithm>
#include <regex>
#include <sstream>

namespace unwindcheck {
namespace {

constexpr std::size_t kNowhere = std::string::npos;
constexpr const char* kSpace = " \t\n\f";

void hide(std::string& code, std::size_t start, std::size_t end) {
  for (std::size_t i = start; i < std::min(end, code.size()); ++i) {
    if (code[i] != '\n') code[i] = ' ';
  }
}

void hideCommentsAndLiterals(std::string& code) {
  for (std::size_t i = 0; i < code.size(); ++i) {
    std::size_t last = i;
    if (code.compare(i, 2, "/*") == 0) {
      last = std::min(code.find("*/", i + 2), code.size()) + 1;
    } else if (code.compare(i, 2, "//") == 0) {
      last = std::min(code.find('\n', i), code.size());
    } else if (code[i] == '"' || code[i] == '\'') {
      for (++last; last < code.size() && code[last] != code[i] && code[last] != '\n'; ++last) {
        if (code[last] == '\\') ++last;
      }
    } else {
      continue;
    }
    hide(code, i, last + 1);
    i = last;
  }
}

struct Definition {
  std::string name;
  std::size_t start;
  std::size_t end;
};

// Hides the lines that are not compiled and the directives, but for the bodies of macros, which it returns.
std::vector<Definition> hideDirectives(std::string& code, const LineNumbers& compiled) {
  static const std::regex kDefine(R"(^\s*#\s*define\s+(\w+)(\([^)]*\))?)");
  std::vector<Definition> macros;
  const std::vector<std::string> lines = splitLines(code);
  for (std::size_t line = 0, end = 0; line < lines.size();) {
    const std::string& first = lines[line];
    const std::size_t start = end;
    bool isCompiled = false;
    for (bool continued = true; continued && line < lines.size(); ++line) {
      isCompiled = isCompiled || compiled.contains(line + 1);
      end += lines[line].size() + 1;
      continued = lines[line].ends_with('\\');
      if (continued) code[end - 2] = ' ';
    }
    const std::size_t indent = first.find_first_not_of(kSpace);
    if (std::smatch define; isCompiled && std::regex_search(first, define, kDefine)) {
      hide(code, start, start + define.length());
      macros.push_back({define[1], start, end});
    } else if (!isCompiled || (indent != kNowhere && first[indent] == '#')) {
      hide(code, start, end);
    }
  }
  return macros;
}

// Both projects put the brace that opens a function in the first column.
std::vector<Definition> functionsIn(const std::string& code) {
  static const std::regex kHead(R"((?:^|\n)(?:\w[\w *]*[ *])?(\w+) *\()");
  std::vector<Definition> functions;
  for (std::size_t start = code.find("\n{"); start != kNowhere; start = code.find("\n{", start + 1)) {
    const std::size_t before = code.find_last_of(";}", start) + 1;
    const std::string head = code.substr(before, start - before);
    std::string name;
    for (std::sregex_iterator match(head.begin(), head.end(), kHead), none; match != none; ++match)
      name = (*match)[1];
    functions.push_back({name, start, closingBracket(code, start + 1)});
  }
  return functions;
}

// The places of the brackets that follow `name`, last first.
std::vector<std::pair<std::size_t, std::size_t>> usesOf(const std::string& code, const std::string& name) {
  const std::regex use(R"(\b)" + name + R"(\s*\()");
  std::vector<std::pair<std::size_t, std::size_t>> uses;
  for (std::sregex_iterator match(code.begin(), code.end(), use), none; match != none; ++match)
    uses.emplace_back(match->position(), match->position() + match->length() - 1);
  std::ranges::reverse(uses);
  return uses;
}

void hideExcluded(std::string& code, const Exclusions& exclusions) {
  for (const std::string& name : exclusions.calls) {
    for (const auto& [start, open] : usesOf(code, name)) hide(code, start, closingBracket(code, open) + 1);
  }
  // Inner branches come first, so that one for a failed allocation does not take its surroundings along.
  for (const auto& [start, open] : usesOf(code, "if")) {
    const std::size_t close = closingBracket(code, open);
    const std::size_t body = close == kNowhere ? kNowhere : code.find_first_not_of(kSpace, close + 1);
    if (body == kNowhere) continue;
    const std::size_t last = code[body] == '{' ? closingBracket(code, body) : code.find(';', body);
    if (last == kNowhere) continue;
    const std::string branch = code.substr(body, last - body);
    const std::size_t next = std::min(code.find_first_not_of(kSpace, last + 1), code.size());
    const bool doesNothing =
        branch.find_first_not_of("{}; \t\n") == kNowhere && code.compare(next, 4, "else") != 0;
    if (doesNothing || branch.find("NOMEM") != kNowhere) {
      hide(code, start, last);
    } else if (std::ranges::count(exclusions.branches, code.substr(open + 1, close - open - 1)) > 0) {
      hide(code, code[body] == '{' ? body + 1 : body, last);
    }
  }
}

}  // namespace

std::vector<std::string> splitLines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string withoutLines(const std::string& code, const LineNumbers& numbers) {
  std::string rest;
  std::size_t number = 0;
  for (const std::string& line : splitLines(code)) {
    // What follows still starts a statement.
    rest += numbers.contains(++number) ? ";\n" : line + "\n";
  }
  return rest;
}

std::size_t closingBracket(const std::string& code, std::size_t open) {
  const char closing = code[open] == '(' ? ')' : '}';
  int depth = 0;
  for (std::size_t i = open; i < code.size(); ++i) {
    if (code[i] == code[open]) ++depth;
    if (code[i] == closing && --depth == 0) return i;
  }
  return kNowhere;
}

VisibleCode visibleCode(const std::string& source, const LineNumbers& compiled,
                        const std::vector<std::string>& names, const Exclusions& exclusions) {
  std::string code = source;
  hideCommentsAndLiterals(code);
  std::vector<Definition> definitions = hideDirectives(code, compiled);
  std::ranges::move(functionsIn(code), std::back_inserter(definitions));

  VisibleCode visible{code, {names.begin(), names.end()}};
  hide(visible.text, 0, code.size());
  for (const auto& [name, start, end] : definitions) {
    if (std::ranges::count(names, name) == 0) continue;
    std::string body = code.substr(start, end - start);
    hideExcluded(body, exclusions);
    visible.text.replace(start, body.size(), body);
    visible.missing.erase(name);
  }
  return visible;
}

}  // namespace unwindcheck
