// How well each backend does, in shares where every family counts alike.
#pragma once

#include <mutex>

#include "judge/replay.hpp"

namespace unwindcheck {

// The mean of the families' shares, over those that have such samples at all.
class WeighedShare {
 public:
  void add(const std::string& family, std::uint64_t part, std::uint64_t whole);
  std::optional<double> value() const;

 private:
  struct Fraction {
    std::uint64_t part = 0;
    std::uint64_t whole = 0;
  };
  std::map<std::string, Fraction> families_;
};

struct Score {
  // Of the samples whose tables give the whole golden chain.
  WeighedShare pcsRight;
  WeighedShare exact;
  // Of all samples: a frame that is wrong, or one too many.
  WeighedShare misleading;
  // Of the samples whose chain goes through code without a table.
  WeighedShare guessed;
  std::uint64_t samples = 0;
};

class Scores {
 public:
  // For EngineOptions::observe.
  ObserverSource collector();
  // Of a contestant's backend and architecture. Call it after the engine has run.
  const Score& of(const Run& run) { return scores_[{run.label(), run.arch}]; }

 private:
  class Collector;

  std::mutex mutex_;
  std::map<std::pair<std::string, const Arch*>, Score> scores_;
};

}  // namespace unwindcheck
