#pragma once

#include "system/trial.hpp"

namespace unwindcheck::kernel {

// Those whose samples are of the kernel, the longest first.
std::vector<Trial> kernelTrials();

}  // namespace unwindcheck::kernel
