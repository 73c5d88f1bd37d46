#include "system/trial.hpp"

#include "system/kernel/trials.hpp"
#include "system/samples/trials.hpp"

namespace unwindcheck {

// The longest come first, so that the processors finish together.
std::vector<Trial> allTrials() {
  std::vector<Trial> trials = kernel::kernelTrials();
  for (Trial& trial : realSampleTrials()) trials.push_back(std::move(trial));
  return trials;
}

}  // namespace unwindcheck
