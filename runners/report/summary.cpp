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
  std::ranges::sort(fresh, [](const Finding* one, const Finding* other) {
    const auto order =
        std::pair(one->id.verdict, one->samples) <=> std::pair(other->id.verdict, other->samples);
    return order != 0 ? order > 0 : one->id.text() < other->id.text();
  });
}

std::string share(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "-";
  if (part == whole) return "100%";
  const std::uint64_t hundredths = part * 10000 / whole;
  return fmt::format("{}.{:02}%", hundredths / 100, hundredths % 100);
}

}  // namespace unwindcheck
