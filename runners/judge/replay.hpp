// Puts the samples of one recording to several backends, which share its decoding and its diagnosis.
#pragma once

#include "judge/judge.hpp"
#include "judge/selection.hpp"
#include "recording/entry.hpp"
#include "recording/layout.hpp"
#include "recording/recording_info.hpp"

namespace unwindcheck {

struct Contestant {
  BackendSpec spec;
  // Its description; the replay adds the results.
  Run run;
  // Also ask with a cold cache and in shuffled order.
  bool inEveryOrder = false;
  // Ask only about the samples that judge/subset.hpp keeps.
  bool takesSubset = false;
};

// Hears every judgement of one recording, for a report that needs more than the findings.
class ReplayObserver {
 public:
  virtual ~ReplayObserver() = default;
  // `contestant` is an index into the runs that `finish` gets.
  virtual void hear(std::size_t contestant, const Entry& entry, const Judgement& judgement) = 0;
  virtual void finish(std::span<const Run> runs) = 0;
};
using ObserverSource =
    std::function<std::unique_ptr<ReplayObserver>(const RecordingInfo&, std::span<const Layout>)>;

// Returns a run for each contestant. `advance` hears how many more samples are done, and may throw.
std::vector<Run> replay(const Path& path, std::vector<Contestant> contestants, BackendOptions options,
                        const std::function<void(std::uint64_t samples)>& advance,
                        const ObserverSource& observe = {});

// The functions that appear in any golden chain of the recording, as ids spell them.
std::vector<std::string> functionsThatRan(const Path& path);

}  // namespace unwindcheck
