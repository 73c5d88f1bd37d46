#pragma once

#include "recording/sample.hpp"

namespace unwindcheck {

// The calls that have not returned. Frame 0, the sampled instruction itself, is the sample's registers.
struct Chain {
  // Outermost first, so that a call and a return change only the end.
  std::vector<Frame> callers;

  // Frame 1 is the direct caller, and frame callers.size() the outermost.
  const Frame& frame(std::size_t number) const { return callers[callers.size() - number]; }
  bool operator==(const Chain&) const = default;
};

constexpr std::size_t kMaxChains = 64;

struct Truth {
  // Never empty. There is more than one while control is between two chains, and then each is right.
  std::vector<Chain> chains = std::vector<Chain>(1);

  bool operator==(const Truth&) const = default;
};

}  // namespace unwindcheck
