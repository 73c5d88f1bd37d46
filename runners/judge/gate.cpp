#include "judge/gate.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace unwindcheck {
namespace {

bool needsExplaining(const FindingId& id) { return id.cause == Cause::unwinder || neverAnswered(id.verdict); }

// The registers that an entry allows, whatever the sample.
RegisterSet allowedRegisters(const BaselineEntry& entry) {
  RegisterSet registers = entry.registers;
  for (const auto& [site, samples] : entry.pinned) registers |= site.registers;
  return registers == 0 ? RegisterSet{0xffff} : registers;
}

bool allowsRegisters(const BaselineEntry& entry, const Finding& finding) {
  return (finding.registers & ~allowedRegisters(entry)) == 0;
}

// An entry without a host holds on every host, but only the usual one can change it or show it mended.
bool isBorrowed(const BaselineEntry& entry, const Run& run) {
  return entry.id.host.empty() && run.isUnusualHost;
}

struct Listing {
  const BaselineEntry* entry = nullptr;
  const std::string* reason = nullptr;
};

// Pairs the findings of some runs with the entries of a baseline.
class Matcher {
 public:
  Matcher(const Baseline& baseline, std::span<Run* const> runs, const Scope& scope)
      : baseline_(baseline), scope_(scope), knownCases_(baseline.recordings) {
    for (const ReasonGroup& group : baseline.groups) {
      for (const BaselineEntry& entry : group.entries) {
        knownCases_.insert(entry.id.caseName);
        if (entry.id.isPattern()) {
          patterns_.push_back({&entry, &group.reason});
        } else {
          byId_[entry.id.text()] = {&entry, &group.reason};
        }
      }
    }
    for (const Run* run : runs) {
      const std::string backend = escapeName(run->backend.name);
      runs_[{backend, run->host, run->arch}][escapeName(run->caseName)] = run;
      if (!run->isUnusualHost) runs_[{backend, "", run->arch}][escapeName(run->caseName)] = run;
    }
  }

  bool knows(const Run& run) const {
    return run.origin != Origin::own || knownCases_.contains(escapeName(run.caseName));
  }

  // One that allows all of the finding, if there is one.
  Listing findPattern(const Run& run, const Finding& finding) {
    Listing best;
    for (const Listing& pattern : patterns_) {
      if (!spans(pattern.entry->id, finding.id.caseName, run) || !pattern.entry->id.matches(finding.id))
        continue;
      noteUse(*pattern.entry, run);
      if (best.entry == nullptr || !allowsRegisters(*best.entry, finding)) best = pattern;
    }
    return best;
  }

  // What is listed for the run's host comes first; then the finding's own entry comes before a pattern.
  Listing find(const Run& run, const Finding& finding) {
    Listing best = findPattern(run, finding);
    auto own = byId_.find(finding.id.onHost(run.host).text());
    if (own == byId_.end() && (best.entry == nullptr || best.entry->id.host.empty()))
      own = byId_.find(finding.id.onHost("").text());
    if (own != byId_.end()) {
      best = own->second;
      noteUse(*best.entry, run);
    }
    return best;
  }

  // Call it after `find` has seen every finding.
  std::vector<Listing> goneAway() {
    std::vector<Listing> gone;
    for (const ReasonGroup& group : baseline_.groups) {
      for (const BaselineEntry& entry : group.entries) {
        if (!used_.contains(&entry) && wasPutToTheTest(entry)) gone.push_back({&entry, &group.reason});
      }
    }
    return gone;
  }

  // Whatever other shards see, a pattern that spans cases stays if this holds.
  bool isNeeded(const BaselineEntry& entry) const {
    const auto cases = runs_.find({entry.id.backend, entry.id.host, entry.id.arch});
    return used_.contains(&entry) ||
           (cases != runs_.end() && std::ranges::any_of(cases->second, [&](const auto& named) {
              return named.second->notChecked > 0 && spans(entry.id, named.first, *named.second);
            }));
  }

  const std::vector<Listing>& patterns() const { return patterns_; }

 private:
  static bool spans(const FindingId& pattern, const std::string& caseName, const Run& run) {
    // A wildcard would blunt the pins of committed recordings. On one host it leaves those of the others.
    const bool applies = pattern.host.empty() ? run.origin != Origin::committed : pattern.host == run.host;
    return applies && matchesGlob(pattern.caseName, caseName);
  }

  void noteUse(const BaselineEntry& entry, const Run& run) {
    if (!isBorrowed(entry, run)) used_.insert(&entry);
  }

  bool wasPutToTheTest(const BaselineEntry& entry) {
    const FindingId& id = entry.id;
    const auto cases = runs_.find({id.backend, id.host, id.arch});
    if (cases == runs_.end()) return false;
    if (!hasWildcard(id.caseName)) {
      const auto run = cases->second.find(id.caseName);
      if (run != cases->second.end()) return run->second->notChecked == 0 && reaches(*run->second, id);
      if (scope_.elsewhere.contains({id.arch, id.caseName})) return false;
      // Every committed recording was run, so its case was renamed or removed.
      return scope_.everyCase && !entry.pinned.empty() && !baseline_.recordings.contains(id.caseName);
    }
    return scope_.everyCase && !isNeeded(entry) && std::ranges::any_of(cases->second, [&](const auto& named) {
             return spans(id, named.first, *named.second) && reaches(*named.second, id);
           });
  }

  // With another libc or other timing a function may not run at all, which mends nothing.
  bool reaches(const Run& run, const FindingId& id) {
    if (run.origin != Origin::built) return true;
    const auto [functions, isNew] = functions_.try_emplace(run.recording);
    if (isNew) functions->second = scope_.functionsOf(run);
    return std::ranges::any_of(functions->second,
                               [&](const std::string& name) { return matchesGlob(id.function, name); });
  }

  const Baseline& baseline_;
  const Scope& scope_;
  std::set<std::string> knownCases_;
  std::unordered_map<std::string, Listing> byId_;
  std::vector<Listing> patterns_;
  // By backend, host as entries give it, and architecture; then by case.
  std::map<std::tuple<std::string, std::string, const Arch*>, std::map<std::string, const Run*>> runs_;
  std::unordered_set<const BaselineEntry*> used_;
  std::map<Path, std::vector<std::string>> functions_;
};

void holdTo(const Listing& listing, const Run& run, Finding& finding) {
  const BaselineEntry& entry = *listing.entry;
  BaselineEntry gained{finding.id};
  if (run.pinned && !entry.pinned.empty()) {
    gained.pinned = without(finding.failures, entry.pinned);
    if (run.notChecked == 0 && !isBorrowed(entry, run))
      finding.better = describe(*run.arch, without(entry.pinned, finding.failures));
  } else {
    gained.registers = static_cast<RegisterSet>(finding.registers & ~allowedRegisters(entry));
  }
  finding.worse = gained.pins();
  finding.status = finding.worse.empty() ? Status::known : Status::unlisted;
  finding.reason = *listing.reason;
}

void setStatusByCause(Finding& finding) {
  finding.status = needsExplaining(finding.id) ? Status::unlisted : Status::known;
  if (!finding.isNew()) finding.reason = sentenceOf(finding.id.cause);
}

// What `entry`, which may be new, becomes.
BaselineEntry refreshed(BaselineEntry entry, const Run& run, const Finding& finding) {
  // In a user's recording, an entry that lists registers alone was loosened on purpose.
  const bool pin = run.pinned && (run.origin == Origin::committed || entry.registers == 0);
  entry.pinned = pin ? finding.failures : Failures();
  entry.registers = pin ? 0 : entry.registers | finding.registers;
  return entry;
}

ReasonGroup& groupFor(Baseline& baseline, std::string_view reason) {
  const auto found = std::ranges::find(baseline.groups, reason, &ReasonGroup::reason);
  return found != baseline.groups.end() ? *found : baseline.groups.emplace_back(std::string(reason));
}

// Whether an entry for every host says all that there is to say of the finding on this one.
bool suffices(const BaselineEntry& entry, const Run& run, const Finding& finding) {
  return run.pinned && !entry.pinned.empty() ? entry.pinned == finding.failures
                                             : allowsRegisters(entry, finding);
}

void updateTogether(Baseline& baseline, std::span<Run* const> runs, const Scope& scope,
                    const std::string& reason) {
  const Baseline before = baseline;
  Matcher matcher(before, runs, scope);
  // Each changed entry leaves its group, and comes back under the reason that it should have.
  std::unordered_set<std::string> leaving;
  std::vector<std::pair<std::string_view, BaselineEntry>> arriving;
  for (const Run* run : runs) {
    if (run->origin == Origin::own) baseline.recordings.insert(escapeName(run->caseName));
    for (const Finding& finding : run->findings) {
      const auto [entry, oldReason] = matcher.find(*run, finding);
      const bool borrowed = entry != nullptr && isBorrowed(*entry, *run);
      if (borrowed && suffices(*entry, *run, finding)) continue;
      const bool hasOwnEntry = entry != nullptr && !entry->id.isPattern() && !borrowed;
      const bool isExplained = hasOwnEntry && *oldReason != kUnexplained;
      if (hasOwnEntry) leaving.insert(entry->id.text());
      const BaselineEntry* pattern = matcher.findPattern(*run, finding).entry;
      if (!isExplained && !borrowed && pattern != nullptr && allowsRegisters(*pattern, finding)) continue;
      std::string_view newReason = reason.empty() ? kUnexplained : reason;
      if (!needsExplaining(finding.id)) newReason = sentenceOf(finding.id.cause);
      if (isExplained) newReason = *oldReason;
      arriving.emplace_back(newReason,
                            refreshed(hasOwnEntry ? *entry : BaselineEntry{finding.id}, *run, finding));
    }
  }
  for (const Listing& gone : matcher.goneAway()) leaving.insert(gone.entry->id.text());
  for (ReasonGroup& group : baseline.groups)
    std::erase_if(group.entries,
                  [&](const BaselineEntry& entry) { return leaving.contains(entry.id.text()); });
  for (auto& [newReason, entry] : arriving) groupFor(baseline, newReason).entries.push_back(std::move(entry));
}

}  // namespace

void gateWithoutBaseline(Run& run) { std::ranges::for_each(run.findings, setStatusByCause); }

std::vector<Finding> gate(std::span<Run* const> runs, const Baseline& baseline, const Scope& scope) {
  Matcher matcher(baseline, runs, scope);
  for (Run* run : runs) {
    for (Finding& finding : run->findings) {
      if (const Listing listing = matcher.find(*run, finding); listing.entry != nullptr) {
        holdTo(listing, *run, finding);
      } else if (matcher.knows(*run)) {
        finding.status = Status::unlisted;
      } else {
        setStatusByCause(finding);
      }
    }
  }
  std::vector<Finding> fixed;
  for (const auto& [entry, reason] : matcher.goneAway()) {
    const bool onlyVotes = scope.votes != nullptr && hasWildcard(entry->id.caseName);
    (onlyVotes ? scope.votes->suspected : fixed)
        .push_back({.id = entry->id, .status = Status::fixed, .reason = *reason, .better = entry->pins()});
  }
  for (const Listing& pattern : matcher.patterns()) {
    if (scope.votes != nullptr && hasWildcard(pattern.entry->id.caseName) && matcher.isNeeded(*pattern.entry))
      scope.votes->needed.insert(pattern.entry->id.text());
  }
  return fixed;
}

void update(Baseline& baseline, std::span<Run* const> runs, const Scope& scope, const std::string& reason) {
  // The usual hosts first, so that the others add only where they differ.
  for (const bool unusual : {false, true}) {
    std::vector<Run*> some;
    std::ranges::copy_if(runs, std::back_inserter(some),
                         [&](const Run* run) { return run->isUnusualHost == unusual; });
    updateTogether(baseline, some, scope, reason);
  }
}

}  // namespace unwindcheck
