#include "report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

enum class Aspect { pcs, registers, order };

Aspect aspectOf(const Finding& finding) {
  if (finding.id.verdict == Verdict::orderDependent) return Aspect::order;
  return hasRightPcs(finding.id.verdict) ? Aspect::registers : Aspect::pcs;
}

// The registers on which both backends are judged.
RegisterSet sharedRegisters(const Run& one, const Run& other) {
  const bool sp = one.backend.reportsSp && other.backend.reportsSp;
  const bool saved = one.backend.reportsRegisters && other.backend.reportsRegisters;
  return static_cast<RegisterSet>((sp ? kSpBit : 0) | (saved ? kSpBit - 1 : 0));
}

// The worst finding of `run` about the same aspect of the same function.
const Finding* siblingOf(const Finding& finding, const Run& run) {
  const Finding* worst = nullptr;
  for (const Finding& other : run.findings) {
    if (other.id.function != finding.id.function || aspectOf(other) != aspectOf(finding)) continue;
    if (other.id.verdict == finding.id.verdict) return &other;
    if (worst == nullptr || other.id.verdict > worst->id.verdict) worst = &other;
  }
  return worst;
}

// Takes out the samples whose chain `other` loses sooner, or at the same frame and as badly.
void dropHiddenBy(const Finding& other, Verdict verdict, Failures& failures) {
  for (auto& [site, samples] : failures) {
    for (const auto& [otherSite, otherSamples] : other.failures) {
      if (otherSite.frame < site.frame || (otherSite.frame == site.frame && other.id.verdict >= verdict))
        samples = samples.without(otherSamples);
    }
  }
  std::erase_if(failures, [](const auto& failure) { return failure.second.empty(); });
}

Change excessBySample(const Finding& finding, RegisterSet shared, const Run& otherRun) {
  Failures rest;
  for (const auto& [site, samples] : finding.failures) {
    const auto registers = static_cast<RegisterSet>(site.registers & shared);
    if (registers != 0 || site.registers == 0) rest[{site.frame, registers}].add(samples);
  }
  for (const Finding& other : otherRun.findings) {
    if (aspectOf(other) == Aspect::pcs) {
      dropHiddenBy(other, finding.id.verdict, rest);
    } else if (aspectOf(other) == aspectOf(finding) && other.id.verdict >= finding.id.verdict) {
      rest = without(rest, other.failures);
    }
  }
  return {.samples = samplesOf(rest).size(), .where = describe(*finding.id.arch, rest)};
}

// Numbers of samples mean something only if both runs had as many.
Change excessByCount(const Finding& finding, RegisterSet shared, const Run& otherRun, bool sameSamples) {
  auto registers = static_cast<RegisterSet>(finding.registers & shared);
  if (finding.registers != 0 && registers == 0) return {};
  std::uint64_t otherSamples = 0;
  for (const Finding& other : otherRun.findings) {
    if (other.id.function != finding.id.function || other.id.verdict < finding.id.verdict) continue;
    if (aspectOf(other) != aspectOf(finding)) continue;
    otherSamples += other.samples;
    registers &= static_cast<RegisterSet>(~other.registers);
  }
  if (otherSamples == 0 || registers != 0) {
    return {.samples = finding.samples,
            .where = fmt::format("{}", fmt::join(registerNames(*finding.id.arch, registers), ","))};
  }
  const bool countsCompare = sameSamples && (finding.registers & ~shared) == 0;
  return {.samples = countsCompare && finding.samples > otherSamples ? finding.samples - otherSamples : 0};
}

// Sorts what `run` does worse than `other` by whether `other` gets that function right.
void addExcess(const Run& run, const Run& other, std::vector<Change>& alone, std::vector<Change>& inPart) {
  // What it was never asked, it has not done better.
  if (other.notChecked > 0) return;
  const bool sameSamples = run.verdicts.total() + run.notChecked == other.verdicts.total();
  const RegisterSet shared = sharedRegisters(run, other);
  for (const Finding& finding : run.findings) {
    Change change = run.pinned && other.pinned && sameSamples
                        ? excessBySample(finding, shared, other)
                        : excessByCount(finding, shared, other, sameSamples);
    if (change.samples == 0) continue;
    change.finding = &finding;
    change.sibling = siblingOf(finding, other);
    (change.sibling == nullptr ? alone : inPart).push_back(std::move(change));
  }
}

std::set<std::string> backendsOf(const Results& results) {
  std::set<std::string> names;
  for (const Run& run : results.runs) names.insert(run.label());
  return names;
}

void pairRuns(const Results& before, const Results& after, ReportComparison& comparison) {
  const bool oneEach = backendsOf(before).size() == 1 && backendsOf(after).size() == 1;
  const auto keyOf = [&](const Run& run) {
    return std::tuple(oneEach ? "" : run.label(), run.arch->name, run.caseName, run.view);
  };
  std::multimap<decltype(keyOf(Run())), const Run*> unpaired;
  for (const Run& run : before.runs) unpaired.emplace(keyOf(run), &run);
  for (const Run& run : after.runs) {
    if (const auto partner = unpaired.extract(keyOf(run))) {
      comparison.pairs.push_back({partner.mapped(), &run});
    } else {
      comparison.onlyAfter.push_back(&run);
    }
  }
  for (const auto& [key, run] : unpaired) comparison.onlyBefore.push_back(run);
}

}  // namespace

bool ReportComparison::isIncomplete() const {
  return std::ranges::any_of(
      pairs, [](const RunPair& pair) { return pair.before->notChecked + pair.after->notChecked > 0; });
}

ReportComparison compare(const Results& before, const Results& after) {
  ReportComparison comparison;
  pairRuns(before, after, comparison);
  if (comparison.pairs.empty() && backendsOf(before) == backendsOf(after))
    throw Error("the reports have no run in common; check the same cases in both, and merge shards first");
  if (comparison.pairs.empty()) {
    throw Error(
        "the reports have no run in common; check the same cases in both, and if their backends differ "
        "({} and {}), give --backend twice",
        fmt::join(backendsOf(before), ", "), fmt::join(backendsOf(after), ", "));
  }
  for (const RunPair& pair : comparison.pairs) {
    addExcess(*pair.after, *pair.before, comparison.broke, comparison.worse);
    addExcess(*pair.before, *pair.after, comparison.fixed, comparison.better);
  }
  for (std::vector<Change>* changes :
       {&comparison.broke, &comparison.worse, &comparison.fixed, &comparison.better}) {
    std::ranges::stable_sort(*changes, std::greater(), [](const Change& change) {
      return std::pair(change.finding->id.verdict, change.samples);
    });
  }
  return comparison;
}

}  // namespace unwindcheck
