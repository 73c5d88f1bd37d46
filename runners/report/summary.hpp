// The sums that every form of report starts from.
#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

struct Totals {
  VerdictCounts verdicts;
  std::uint64_t betweenChains = 0;
  std::uint64_t notChecked = 0;
  std::uint64_t outsideSubset = 0;

  void add(const Run& run);
};

enum class Conclusion { passed, failed, incomplete };

struct Summary {
  explicit Summary(const Results& results);

  Totals totals;
  // Worst verdict first, then most samples. They point into the results.
  std::vector<const Finding*> fresh;
  // Gone, or gone in part.
  std::vector<const Finding*> stale;
  std::size_t known = 0;
  std::size_t unsupportedPairs = 0;

  bool failsGate(bool strict) const { return !fresh.empty() || (strict && !stale.empty()); }
  Conclusion outcome(bool strict) const;
  // "2 new findings, 40 known, 0 fixed; 1,234 answers judged."
  std::string counts(bool strict) const;
};

// A sentence for each thing that the shares leave out: what backends cannot report, subsets, unsupported
// pairs.
std::vector<std::string> limitsOf(const Results& results);

// "PASSED"
std::string_view nameOf(Conclusion outcome);

// One line each, on a new finding and on one that went away. Lists of samples are cut to `width`.
std::string describeNew(const Finding& finding, std::size_t width);
std::string describeStale(const Finding& finding, std::size_t width);

// "99.99%", rounded down: only all is "100%".
std::string share(std::uint64_t part, std::uint64_t whole);

}  // namespace unwindcheck
