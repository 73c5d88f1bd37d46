#include "report/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace unwindcheck {

void Totals::add(const Run& run) {
  verdicts.add(run.verdicts);
  betweenChains += run.betweenChains;
  notChecked += run.notChecked;
}

Summary::Summary(const Results& results) {
  for (const Run& run : results.runs) {
    totals.add(run);
    for (const Finding& finding : run.findings) {
      if (finding.isNew()) fresh.push_back(&finding);
      if (finding.status == Status::known) ++known;
      if (finding.isStale()) stale.push_back(&finding);
    }
  }
  for (const Finding& finding : results.fixed) stale.push_back(&finding);
  std::ranges::stable_sort(fresh, std::greater(), [](const Finding* finding) {
    return std::pair(finding->id.verdict, finding->samples);
  });
}

std::string share(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "-";
  if (part == whole) return "100%";
  const std::uint64_t hundredths = part * 10000 / whole;
  return fmt::format("{}.{:02}%", hundredths / 100, hundredths % 100);
}

}  // namespace unwindcheck
