#include "system/trial.hpp"

namespace unwindcheck {

// The longest come first, so that the processors finish together.
std::vector<Trial> allTrials() {
  std::vector<Trial> trials;
  return trials;
}

}  // namespace unwindcheck
