#pragma once

#include <chrono>
#include <cstdint>

namespace unwindcheck {

// On standard error: one line that is updated and then erased on a terminal, a few plain lines elsewhere.
// A short job shows nothing.
class ProgressMeter {
 public:
  ProgressMeter();
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ~ProgressMeter();

  void show(std::uint64_t done, std::uint64_t total);

 private:
  bool onTerminal_;
  bool mustErase_ = false;
  std::uint64_t quartersShown_ = 0;
  std::chrono::steady_clock::time_point notBefore_;
};

// Whether the descriptor leads to a terminal that understands escape sequences.
bool isTerminal(int descriptor);

}  // namespace unwindcheck
