// Just enough reading of C to tell where a fault may go. Every function keeps each character's place, and
// hides text by turning it into spaces.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace unwindcheck {

// Counted from 1.
using LineNumbers = std::set<std::size_t>;

std::vector<std::string> splitLines(const std::string& text);
std::string withoutLines(const std::string& code, const LineNumbers& numbers);

// The place of the bracket that closes the one at `open`, or npos.
std::size_t closingBracket(const std::string& code, std::size_t open);

struct Exclusions {
  std::vector<std::string> calls;
  // Conditions, as written, whose branch is left out.
  std::vector<std::string> branches;
};

struct VisibleCode {
  std::string text;
  // The names that had no definition among the compiled lines.
  std::set<std::string> missing;
};

// Shows only the bodies of the functions and macros `names` on `compiled` lines, without comments, literals,
// what `exclusions` names, and the branches for a failed allocation.
VisibleCode visibleCode(const std::string& source, const LineNumbers& compiled,
                        const std::vector<std::string>& names, const Exclusions& exclusions);

}  // namespace unwindcheck
