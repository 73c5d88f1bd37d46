// What changed between two reports: two versions of a backend, or two backends.
#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

// A run of each report, on the same recording. All pointers here lead into the two reports.
struct RunPair {
  const Run* before = nullptr;
  const Run* after = nullptr;
};

// The part of a finding that the other report does better.
struct Change {
  const Finding* finding = nullptr;
  // How the other report fails in the same function, if it does.
  const Finding* sibling = nullptr;
  std::uint64_t samples = 0;
  // In the baseline's notation, or the registers alone where the reports do not list every sample.
  std::string where;
};

struct ReportComparison {
  std::vector<RunPair> pairs;
  std::vector<const Run*> onlyBefore;
  std::vector<const Run*> onlyAfter;
  // Each has the worst verdict first, then the most samples.
  std::vector<Change> broke;
  std::vector<Change> worse;
  std::vector<Change> fixed;
  std::vector<Change> better;

  bool hasRegression() const { return !broke.empty() || !worse.empty(); }
  // A backend hung too often to be asked about every sample.
  bool isIncomplete() const;
};

// Pairs backends by name; but if each report has one, those two. Throws if no run has a partner.
ReportComparison compare(const Results& before, const Results& after);

// Lists at most `limit` changes of each kind.
std::string comparisonText(const ReportComparison& comparison, std::size_t limit);

}  // namespace unwindcheck
