// What the data files say of some lines of a library.
#pragma once

#include <toml++/toml.h>

#include <regex>

#include "planting/c_text.hpp"

namespace unwindcheck {

struct LineRule {
  std::string file;
  LineNumbers lines;
  // Searched for in a fault's change, as the results show it. By default it fits every fault.
  std::regex change;
  std::string reason;

  bool fits(const std::string& faultFile, std::size_t line, const std::string& faultChange) const;
};

// The tables `[[key]]` of the data file `name`.
std::vector<LineRule> lineRulesIn(const toml::table& data, std::string_view key, std::string_view name);

}  // namespace unwindcheck
