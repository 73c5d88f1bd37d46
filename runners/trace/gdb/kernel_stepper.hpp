#pragma once

#include "recording/entry.hpp"
#include "trace/frame_spooler.hpp"
#include "trace/gdb/stub.hpp"

namespace unwindcheck {

class KernelGuest : public Guest {
 public:
  // As it is now, since Linux patches itself. Valid until the next call.
  virtual ByteView codeAt(Address address) = 0;
};

// Follows one visit to the kernel through qemu-system's stub, from the instruction at which it stands. No
// interrupt comes during a step.
class KernelStepper {
 public:
  KernelStepper(GdbStub& stub, KernelGuest& guest, const KernelFacts& kernel);

  // False once the visit has ended in user space.
  bool inKernel() const { return pc() >= kernel_.lowestAddress; }
  Address pc() const { return stub_.registers()[arch_.pc]; }
  const Instruction& instruction() const { return thread_.instruction; }
  const Activation& top() const { return *thread_.current; }

  void step();
  // Runs at full speed until the innermost function has returned.
  void finishFunction();
  void takeSample();

  // The samples with their golden chains, which only the end of the visit settles.
  std::vector<Entry> entries();
  const TraceCounts& counts() { return spool_.job().counts; }

 private:
  void arrive();
  std::vector<Region> copyStacks() const;

  GdbStub& stub_;
  KernelGuest& guest_;
  const KernelFacts& kernel_;
  const Arch& arch_;
  const Execution& execution_;
  MemoryFile spoolFile_;
  Spool spool_;
  FrameSpooler frames_;
  ShadowStack shadow_;
  ShadowStack::Thread thread_;
  std::vector<std::pair<SpooledSample, Sample>> samples_;
};

// Holds interrupts off, or puts back what that returned.
std::uint32_t maskInterrupts(GdbStub& stub, const KernelFacts& kernel);
void restoreInterrupts(GdbStub& stub, const KernelFacts& kernel, std::uint32_t before);
bool areInterruptsMasked(const GdbStub& stub, const KernelFacts& kernel);

}  // namespace unwindcheck
