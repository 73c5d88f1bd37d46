#include "bisect/difference.hpp"

#include <algorithm>

namespace unwindcheck {
namespace {

// `failures`, less what `run` has under `id`. A backend may change its name between revisions.
Failures beyond(const Failures& failures, FindingId id, const Run& run) {
  id.backend = escapeName(run.backend.name);
  const auto same = std::ranges::find(run.findings, id, &Finding::id);
  return same == run.findings.end() ? failures : without(failures, same->failures);
}

// See findMask. What `usual` has too does not count.
const Finding* maskOver(Failures visible, const Run& run, const Run& usual) {
  for (const Finding& finding : run.findings) {
    if (hasRightPcs(finding.id.verdict)) continue;
    for (const auto& [stop, stopped] : beyond(finding.failures, finding.id, usual)) {
      for (auto& [site, samples] : visible) {
        if (stop.frame <= site.frame) samples = samples.without(stopped);
      }
    }
    if (samplesOf(visible).empty()) return &finding;
  }
  return nullptr;
}

void addDifferences(const Run& failing, const Run& passing, End end, std::vector<Difference>& differences) {
  // A sample that was never asked has not passed.
  const std::uint64_t asked = passing.verdicts.total();
  SampleSet notAsked;
  if (passing.notChecked > 0) notAsked.add(asked, asked + passing.notChecked - 1);
  const auto shared = std::make_shared<const Run>(passing);
  for (const Finding& finding : failing.findings) {
    Failures failures;
    for (const auto& [site, samples] : beyond(finding.failures, finding.id, passing)) {
      if (SampleSet left = samples.without(notAsked); !left.empty()) failures[site] = std::move(left);
    }
    if (failures.empty()) continue;
    const Finding* mask = maskOver(failures, passing, failing);
    const bool isUncovered =
        mask != nullptr && (finding.id.cause != Cause::unwinder || finding.id.verdict < mask->id.verdict);
    differences.push_back({finding.id, end, std::move(failures), shared, isUncovered});
  }
}

// A timeout comes late: it is slow to repeat, and the machine's load may be its cause.
auto worth(const Difference& difference) {
  const FindingId& id = difference.id;
  return std::tuple(!difference.isUncovered, difference.failingEnd == End::bad, id.cause == Cause::unwinder,
                    id.verdict != Verdict::timeout, id.verdict, difference.samples());
}

}  // namespace

std::vector<Difference> differencesBetween(std::span<const Run> good, std::span<const Run> bad) {
  std::vector<Difference> differences;
  for (std::size_t i = 0; i < good.size(); ++i) {
    addDifferences(bad[i], good[i], End::bad, differences);
    addDifferences(good[i], bad[i], End::good, differences);
  }
  std::ranges::stable_sort(differences, std::greater(), worth);
  return differences;
}

Failures failuresShown(const Difference& difference, const Run& run) {
  return without(difference.failures, beyond(difference.failures, difference.id, run));
}

const Finding* findMask(const Difference& difference, const Run& run) {
  return maskOver(difference.failures, run, *difference.passing);
}

}  // namespace unwindcheck
