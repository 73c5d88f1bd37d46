// What passes between `record` and the recorder, which may live inside QEMU. Both map the same file, so all
// that was counted survives a QEMU that is killed or replaced by execve.
#pragma once

#include <array>

#include "arch/arch.hpp"

namespace unwindcheck {

struct SamplingLimits {
  // Keeps repeats of an instruction and context too.
  bool everyInstruction = false;
  std::uint64_t contextsPerInstruction = 32;
  std::uint64_t samples = 2'000'000;
  // Ends the run, and keeps the recording, after this many instructions. 0 for never.
  std::uint64_t stopAfter = 0;
};

struct TraceCounts {
  std::uint64_t instructions = 0;
  std::uint64_t repeats = 0;
  std::uint64_t overContextLimit = 0;
  std::uint64_t overSampleLimit = 0;
  std::uint64_t returnsChecked = 0;
  std::uint64_t threads = 0;
  std::uint64_t childProcesses = 0;
  bool inExec = false;
  bool stoppedEarly = false;
};

struct Job {
  // An index into allArchs().
  std::size_t arch = 0;
  // The host address of guest address 0.
  Address guestBase = 0;
  SamplingLimits limits;

  bool pluginLoaded = false;
  TraceCounts counts;
  // Why the recorder gave up; empty if it did not.
  std::array<char, 1024> error{};
  // How many bytes of complete records follow this header in the spool.
  std::uint64_t spoolBytes = 0;
};

}  // namespace unwindcheck
