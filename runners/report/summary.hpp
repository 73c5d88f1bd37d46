// The sums that every form of report starts from.
#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

struct Totals {
  VerdictCounts verdicts;
  std::uint64_t betweenChains = 0;
  std::uint64_t notChecked = 0;

  void add(const Run& run);
};

struct Summary {
  explicit Summary(const Results& results);

  Totals totals;
  // Worst verdict first, then most samples. They point into the results.
  std::vector<const Finding*> fresh;
  // Gone, or gone in part.
  std::vector<const Finding*> stale;
  std::size_t known = 0;

  bool failsGate(bool strict) const { return !fresh.empty() || (strict && !stale.empty()); }
};

// "99.99%", rounded down: only all is "100%".
std::string share(std::uint64_t part, std::uint64_t whole);

}  // namespace unwindcheck
