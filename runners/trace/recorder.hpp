#pragma once

#include <map>

#include "trace/emulated_process.hpp"
#include "trace/frame_spooler.hpp"
#include "trace/sampler.hpp"

namespace unwindcheck {

// What every tracer feeds: it runs the shadow stack and spools the samples. Not safe to share between
// threads.
class Recorder {
 public:
  struct Thread {
    ShadowStack::Thread shadow;
    std::uint64_t number = 0;
    std::uint64_t steps = 0;
    bool changingMappings = false;
  };

  Recorder(Spool& spool, pid_t qemu);
  Recorder(Spool& spool, std::shared_ptr<TracedProcess> process);

  // To be called before each instruction. Returns false when the run is to end here.
  bool step(Thread& thread, const Registers& registers, const Instruction& instruction);

  const Execution& execution() const { return execution_; }
  const GuestMemory& memory() const { return *process_; }

 private:
  void noteSyscall(Thread& thread, const Registers& registers, bool isNew);
  void takeSample(const Thread& thread);
  void copyMemory(RegionKind kind, Address start, Address end);
  void copyCodeIfAnonymous(Address pc);
  std::uint32_t spoolLayout();

  Spool& spool_;
  Job& job_;
  const Execution& execution_;
  std::shared_ptr<TracedProcess> process_;
  FrameSpooler frames_;
  ShadowStack shadow_;
  Sampler sampler_;

  Sample sample_;
  std::size_t regionsUsed_ = 0;
  Sample previous_;
  WireWriter record_;
  std::map<const ElfImage*, std::uint64_t> imageNumbers_;
  std::map<Bytes, std::uint32_t> layoutNumbers_;
  std::optional<std::uint64_t> spooledGeneration_;
  std::uint32_t layoutNumber_ = 0;
};

}  // namespace unwindcheck
