// What one end of a bisection gets wrong and the other does not.
#pragma once

#include <memory>

#include "judge/results.hpp"

namespace unwindcheck {

enum class End { good, bad };

struct Difference {
  FindingId id;
  End failingEnd = End::bad;
  // Without those that the other end has too.
  Failures failures;
  // The other end's findings in the same recording.
  std::shared_ptr<const Run> passing;
  // The other end does no better: its walk goes wrong before it gets this far.
  bool isUncovered = false;

  std::uint64_t samples() const { return samplesOf(failures).size(); }
};

// Both hold pinned runs of the same recordings, in the same order. The difference that is most worth
// following comes first.
std::vector<Difference> differencesBetween(std::span<const Run> good, std::span<const Run> bad);

// Those of the difference's failures that `run`, of the same recording, has.
Failures failuresShown(const Difference& difference, const Run& run);

// A finding of `run` that the passing end lacks and that may hide the difference: with others of its kind,
// it ends or misleads the walk of every sample that would show it.
const Finding* findMask(const Difference& difference, const Run& run);

}  // namespace unwindcheck
