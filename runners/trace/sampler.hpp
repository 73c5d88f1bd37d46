#pragma once

#include <unordered_map>
#include <unordered_set>

#include "trace/activation.hpp"
#include "trace/job.hpp"

namespace unwindcheck {

// Chooses the instructions that become samples, and counts the others. Its memory grows only with the
// samples.
class Sampler {
 public:
  Sampler(const SamplingLimits& limits, TraceCounts& counts) : limits_(limits), counts_(counts) {}

  // `instruction` is a hash that tells instructions apart.
  bool keep(std::uint64_t instruction, const Activation& activation);

 private:
  struct History {
    std::uint64_t contexts = 0;
    std::size_t deepest = 0;
  };

  const SamplingLimits limits_;
  TraceCounts& counts_;
  std::uint64_t samples_ = 0;
  std::unordered_set<std::uint64_t> kept_;
  std::unordered_map<std::uint64_t, History> histories_;
};

}  // namespace unwindcheck
