// Holds findings to a baseline, and brings a baseline up to date.
#pragma once

#include <functional>

#include "judge/baseline.hpp"
#include "judge/results.hpp"

namespace unwindcheck {

// What was run, beyond what the runs tell.
struct Scope {
  // No case was left out on purpose.
  bool everyCase = false;
  // The functions that ran in a run's recording. Asked only when an entry seems to have gone away.
  std::function<std::vector<std::string>(const Run&)> functionsOf;
  // For a shard: the cases that the other shards run, as ids spell them, and where its votes go.
  std::set<std::pair<const Arch*, std::string>> elsewhere;
  PatternVotes* votes = nullptr;
};

// Sets the status of findings that no baseline speaks of.
void gateWithoutBaseline(Run& run);

// Sets the status of each finding, and returns the entries that went away. A shard cannot tell that of
// a pattern that spans cases, and only votes.
std::vector<Finding> gate(std::span<Run* const> runs, const Baseline& baseline, const Scope& scope);

// Makes the baseline fit the runs, and leaves alone what they say nothing about. A `reason` that is not
// empty goes to the findings that need one and have none.
void update(Baseline& baseline, std::span<Run* const> runs, const Scope& scope, const std::string& reason);

}  // namespace unwindcheck
