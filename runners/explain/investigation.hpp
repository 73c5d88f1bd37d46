// Asks a backend about one sample in the ways that tell a plain fault from one of its cache.
#pragma once

#include "judge/finding_id.hpp"
#include "judge/judge.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {

// One sample, with the recording that it comes from.
class Subject {
 public:
  // Throws if the recording has no such sample.
  Subject(const Path& path, std::uint64_t number);

  const Recording& recording() const { return recording_; }
  const Arch& arch() const { return recording_.arch(); }
  std::span<const Layout> layouts() const { return layouts_; }
  std::uint64_t number() const { return number_; }
  const Entry& entry() const { return entry_; }
  const Layout& layout() const { return layouts_[entry_.layout]; }
  // Visits other samples of the recording. Their numbers must ascend or descend.
  void forEach(std::span<const std::uint64_t> numbers, const std::function<void(const Entry&)>& visit) const;
  // A golden chain as answers have it: innermost first, frame 0 included.
  std::vector<Frame> goldenFrames(std::size_t chain) const;

 private:
  Recording recording_;
  std::vector<Layout> layouts_;
  std::uint64_t number_;
  Entry entry_;
};

// An answer, and what the judge makes of it.
struct Hearing {
  Outcome outcome = Outcome::answered;
  std::vector<Frame> frames;
  bool cutOff = false;
  std::string detail;
  Judgement judgement;

  bool failsLike(const Hearing& other) const { return judgement.faults == other.judgement.faults; }
};

// Other samples that, asked first, change the answer of a cold cache.
struct Priming {
  // As few as a bounded search could make them.
  std::vector<std::uint64_t> samples;
  Hearing hearing;
};

struct Investigation {
  BackendIdentity backend;
  // After all the samples before it, as `check` asks.
  Hearing inOrder;
  // From a new process.
  Hearing cold;
  // If those two fail differently, it brings on the faults of `inOrder`; else any others.
  std::optional<Priming> priming;
};

// With `suspectOrder`, looks for a priming even if a cold cache makes no difference.
Investigation investigate(const BackendSpec& backend, const Subject& subject, BackendOptions options,
                          bool suspectOrder);

}  // namespace unwindcheck
