#include "report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/wording.hpp"

namespace unwindcheck {

void Totals::add(const Run& run) {
  verdicts.add(run.verdicts);
  betweenChains += run.betweenChains;
  notChecked += run.notChecked;
  outsideSubset += run.outsideSubset;
}

Summary::Summary(const Results& results) : unsupportedPairs(results.unsupported.size()) {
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
  return fmt::format(
      "{}, {} known, {} fixed{}; {} judged{}{}.", counted(fresh.size(), "new finding"), withCommas(known),
      withCommas(stale.size()), strict && !stale.empty() ? " (--strict)" : "",
      counted(totals.verdicts.total(), "answer"),
      totals.notChecked > 0 ? ", " + withCommas(totals.notChecked) + " not checked" : "",
      unsupportedPairs > 0 ? ", " + counted(unsupportedPairs, "unsupported pair") + " left out" : "");
}

std::vector<std::string> limitsOf(const Results& results) {
  std::map<std::string_view, std::set<std::string_view>> judgedOnLess;
  std::map<std::string, Totals> totals;
  for (const Run& run : results.runs) {
    const BackendIdentity& backend = run.backend;
    if (!backend.reportsSp || !backend.reportsRegisters)
      judgedOnLess[backend.reportsSp          ? " and SP"
                   : backend.reportsRegisters ? " and registers"
                                              : ""]
          .insert(backend.name);
    totals[run.label()].add(run);
  }
  std::vector<std::string> lines;
  lines.reserve(judgedOnLess.size());
  for (const auto& [extra, names] : judgedOnLess)
    lines.push_back(fmt::format("{} {} judged on PCs{} only.", fmt::join(names, ", "),
                                names.size() == 1 ? "is" : "are", extra));
  for (const auto& [label, sums] : totals) {
    if (sums.outsideSubset == 0) continue;
    lines.push_back(fmt::format("{} is slow and got a subset: {} of {} (--every-sample gives all).", label,
                                withCommas(sums.verdicts.total()),
                                counted(sums.verdicts.total() + sums.outsideSubset, "sample")));
  }
  for (const auto& [arch, caseName, reason] : results.notRun)
    lines.push_back(fmt::format("Not run: {} on {}: {}", caseName, arch, reason));
  for (const UnsupportedPair& pair : results.unsupported)
    lines.push_back(fmt::format("Unsupported: {} on host {} for {}: {}", pair.backend, pair.host, pair.arch,
                                pair.reason));
  return lines;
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
                   (finding.mixUp.empty() ? "" : "; " + finding.mixUp) +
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
