// Puts the samples of one recording to several backends, which share its decoding and its diagnosis.
#pragma once

#include "judge/judge.hpp"
#include "judge/selection.hpp"

namespace unwindcheck {

struct Contestant {
  BackendSpec spec;
  // Its description; the replay adds the results.
  Run run;
  // Also ask with a cold cache and in shuffled order.
  bool inEveryOrder = false;
};

// Returns a run for each contestant. `advance` hears how many more samples are done, and may throw.
std::vector<Run> replay(const Path& path, std::vector<Contestant> contestants, BackendOptions options,
                        const std::function<void(std::uint64_t samples)>& advance);

// The functions that appear in any golden chain of the recording, as ids spell them.
std::vector<std::string> functionsThatRan(const Path& path);

}  // namespace unwindcheck
