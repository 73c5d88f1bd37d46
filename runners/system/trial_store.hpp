// The recordings of trials, kept in the build tree as systemFolder()/ARCH-TRIAL/KEY.
#pragma once

#include "system/trial.hpp"

namespace unwindcheck {

// The folder of the trial's recordings. The trial runs unless they were made already, with the same kernel,
// QEMU and programs of ours.
Path recordTrial(const Trial& trial, const KernelImage& kernel);

}  // namespace unwindcheck
