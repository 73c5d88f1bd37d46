// Programs that are single-stepped in a guest while its kernel samples them.
#pragma once

#include <optional>

#include "recording/layout.hpp"
#include "system/guest.hpp"
#include "system/samples/perf_records.hpp"

namespace unwindcheck {

// A state between two instructions.
struct Stop {
  // As ptrace sees them. The memory starts at SP.
  Registers registers;
  Bytes stack;
  // What the kernel recorded as the program went on from here. A signal may come first, and then there is
  // none.
  std::optional<PerfRecord> sample;
};

struct SteppedRun {
  const Arch* arch = nullptr;
  // The guest's description and processor.
  std::string machine;
  std::string cpu;
  std::string kernelRelease;
  // The program and the vDSO, where the kernel put them.
  Layout layout;
  // What the kernel recorded of execve.
  std::vector<PerfRecord> start;
  std::vector<Stop> stops;
};

// What `perf record --call-graph dwarf` asks of this kernel, and the user callchain too.
perf_event_attr samplingEvent(const Arch& kernel);

class SteppingGuest {
 public:
  // `programs` are static, and have different paths.
  SteppingGuest(const KernelImage& kernel, std::vector<Path> programs);

  // `event` tells what a sample holds; when one is taken is set here. Throws unless the program succeeds.
  SteppedRun run(const Path& program, perf_event_attr event);

 private:
  const Arch& kernel_;
  std::vector<Path> programs_;
  GuestOptions options_;
  GuestMachine guest_;
  std::string description_ = guest_.description();
};

}  // namespace unwindcheck
