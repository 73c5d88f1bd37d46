#include "report/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/wording.hpp"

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

Conclusion Summary::outcome(bool strict) const {
  if (failsGate(strict)) return Conclusion::failed;
  return totals.notChecked > 0 ? Conclusion::incomplete : Conclusion::passed;
}

std::string Summary::counts(bool strict) const {
  return fmt::format("{}, {} known, {} fixed{}; {} judged{}.", counted(fresh.size(), "new finding"),
                     withCommas(known), withCommas(stale.size()),
                     strict && !stale.empty() ? " (--strict)" : "",
                     counted(totals.verdicts.total(), "answer"),
                     totals.notChecked > 0 ? ", " + withCommas(totals.notChecked) + " not checked" : "");
}

std::string_view nameOf(Conclusion outcome) {
  constexpr std::array<std::string_view, 3> kNames{"PASSED", "FAILED", "INCOMPLETE"};
  return kNames[static_cast<std::size_t>(outcome)];
}

std::string describeNew(const Finding& finding, std::size_t width) {
  const std::string where = finding.worse.empty()
                                ? ": " + shortened(describe(*finding.id.arch, finding.failures), width)
                                : "; worse than the baseline by " + shortened(finding.worse, width);
  return printable(counted(finding.samples, "sample") + where +
                   (finding.detail.empty() ? "" : "; " + finding.detail));
}

std::string describeStale(const Finding& finding, std::size_t width) {
  return finding.status == Status::fixed ? "gone"
                                         : "gone in part: " + printable(shortened(finding.better, width));
}

std::string share(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "-";
  if (part == whole) return "100%";
  const std::uint64_t hundredths = part * 10000 / whole;
  return fmt::format("{}.{:02}%", hundredths / 100, hundredths % 100);
}

}  // namespace unwindcheck
