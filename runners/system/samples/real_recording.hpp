#pragma once

#include "system/samples/stepped_run.hpp"

namespace unwindcheck {

// Writes the recording of a run: its golden chains are the shadow stack's, and its samples the kernel's.
// Returns the kernel's record of each sample, which points into `run`. Throws if the kernel and ptrace
// disagree.
std::vector<const PerfRecord*> writeRealRecording(const SteppedRun& run, const std::string& caseName,
                                                  const Path& output);

}  // namespace unwindcheck
