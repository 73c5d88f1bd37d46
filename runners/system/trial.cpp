#include "system/trial.hpp"

#include "system/kernel/trials.hpp"

namespace unwindcheck {

// The longest come first, so that the processors finish together.
std::vector<Trial> allTrials() {
  std::vector<Trial> trials = kernel::kernelTrials();
  return trials;
}

}  // namespace unwindcheck
