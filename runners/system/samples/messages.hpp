// What the host and the stepping agent say to each other: one order and one report for each program.
#pragma once

#include <linux/perf_event.h>

#include <string>

#include "support/wire.hpp"

namespace unwindcheck {

struct SteppingOrder {
  // A breakpoint event, which the agent moves to each instruction before it runs.
  perf_event_attr event;
  // Of the program's NT_PRSTATUS register set, in bytes.
  std::uint32_t wordSize;
  std::uint32_t pcOffset;
  std::uint32_t spOffset;
  std::uint32_t mostStops;
  // The program's path follows.
};

// A report is a series of these, each followed by a blob.
enum class Observation : std::uint8_t {
  // The address of the vDSO, and its mapping.
  vdso,
  // At each stop, as ptrace sees them: the register set, and then the memory from SP upwards.
  registers,
  stack,
  // What the kernel has put into the event's buffer since the last of these.
  records,
  // As from wait(2).
  status,
};

}  // namespace unwindcheck
