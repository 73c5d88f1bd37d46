#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

// Findings of one backend that are alike in all cases, known or not.
struct TroubleSpot {
  // The largest of them.
  const Finding* example = nullptr;
  std::uint64_t samples = 0;
  std::size_t functions = 0;
};

// The two functions out of which the backend most often loses the chain, and the registers that it most
// often gets wrong or loses.
std::vector<TroubleSpot> troubleSpots(const Results& results, std::string_view backend);

}  // namespace unwindcheck
