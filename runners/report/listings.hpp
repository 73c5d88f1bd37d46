// The code that ran in each recording, with the verdicts at each instruction.
#pragma once

#include <mutex>

#include "judge/replay.hpp"

namespace unwindcheck {

class Listings {
 public:
  // For EngineOptions::observe.
  ObserverSource collector();
  // For Results::listings.
  std::map<std::string, std::string> take() { return std::move(packed_); }

 private:
  class Collector;

  std::mutex mutex_;
  std::map<std::string, std::string> packed_;
};

}  // namespace unwindcheck
