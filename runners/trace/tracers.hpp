// The two ways to run a program and fill a spool.
#pragma once

#include "support/scratch_directory.hpp"
#include "trace/emulator.hpp"
#include "trace/spool.hpp"

namespace unwindcheck {

struct TraceRun {
  const Emulator& emulator;
  // Holds the spool, under the name "spool".
  const ScratchDirectory& scratch;
  Spool& spool;
  std::chrono::steady_clock::time_point deadline;
};

// Why the plugin cannot be used with this QEMU; empty if it can.
std::string whyNoPlugin(const TraceRun& run);

// Each returns how QEMU ended, or nothing if it was still running at the deadline. No QEMU is left either
// way.
std::optional<ExitStatus> traceWithPlugin(const TraceRun& run);
std::optional<ExitStatus> traceWithGdb(const TraceRun& run);

}  // namespace unwindcheck
