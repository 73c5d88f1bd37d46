// For a name that is not known, the known one that was probably meant.
#pragma once

#include <algorithm>
#include <cctype>
#include <numeric>
#include <string>
#include <vector>

namespace unwindcheck {

// Levenshtein's, without regard to letter case.
inline std::size_t editDistance(std::string_view one, std::string_view other) {
  std::vector<std::size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : one) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < other.size(); ++i) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(other[i]));
      const std::size_t best = std::min({row[i] + 1, row[i + 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = row[i + 1];
      row[i + 1] = best;
    }
  }
  return row.back();
}

// " (did you mean 'check'?)", or nothing unless a known name is close to `name` or holds it.
template <typename Names>
std::string didYouMean(std::string_view name, const Names& known) {
  constexpr std::size_t kShortestPart = 3;
  std::string_view best;
  std::size_t bestDistance = std::string_view::npos;
  for (const std::string_view candidate : known) {
    const std::size_t distance = editDistance(name, candidate);
    const bool isClose = distance < name.size() && distance <= std::max<std::size_t>(2, name.size() / 4);
    const bool holdsIt = name.size() >= kShortestPart && candidate.find(name) != std::string_view::npos;
    if (distance >= bestDistance || !(isClose || holdsIt)) continue;
    best = candidate;
    bestDistance = distance;
  }
  return best.empty() ? "" : " (did you mean '" + std::string(best) + "'?)";
}

}  // namespace unwindcheck
