#include "planting/line_rules.hpp"

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// From "3 7-9".
LineNumbers linesIn(const std::string& text) {
  static const std::regex kRange(R"((\d+)(?:-(\d+))?)");
  LineNumbers lines;
  for (std::sregex_iterator range(text.begin(), text.end(), kRange), none; range != none; ++range) {
    const std::size_t last = std::stoul((*range)[(*range)[2].matched ? 2 : 1]);
    for (std::size_t line = std::stoul((*range)[1]); line <= last; ++line) lines.insert(line);
  }
  return lines;
}

}  // namespace

bool LineRule::fits(const std::string& faultFile, std::size_t line, const std::string& faultChange) const {
  return faultFile == file && lines.contains(line) && std::regex_search(faultChange, change);
}

std::vector<LineRule> lineRulesIn(const toml::table& data, std::string_view key, std::string_view name) {
  std::vector<LineRule> rules;
  const toml::array* tables = data[key].as_array();
  if (tables == nullptr) return rules;
  for (const toml::node& table : *tables) {
    const toml::node_view entry(&table);
    const std::string reason = entry["reason"].value_or(std::string());
    const toml::table* places = entry["lines"].as_table();
    if (reason.empty() || places == nullptr)
      throw Error("{}:{}: give both a reason and lines", name, table.source().begin.line);
    const std::regex change(entry["change"].value_or(std::string()));
    for (const auto& [file, lines] : *places)
      rules.push_back({std::string(file.str()), linesIn(lines.value_or(std::string())), change, reason});
  }
  return rules;
}

}  // namespace unwindcheck
