#pragma once

#include <functional>

#include "system/guest.hpp"
#include "system/kernel/visited_code.hpp"

namespace unwindcheck::kernel {

constexpr std::string_view kProbeProgram = "kernel-probe";

// A guest that runs the probe program, with a debugger on its kernel.
class Session {
 public:
  // `options` need only say what is special.
  explicit Session(const GuestOptions& options);

  // Takes the last setup down. Returns why the kernel cannot do the new one, or nothing.
  std::string attach(const Setup& setup);
  // `follow` gets the workload's visit to the kernel at its first instruction, and must step it to its end.
  Harvest run(Round round, const std::function<void(KernelStepper&)>& follow);
  // Lets `look` read the kernel's memory between rounds, at a time when `witness` is mapped.
  void inspect(Address witness, const std::function<void()>& look);

  const KernelFacts& facts() const { return facts_; }
  const GuestMachine& machine() const { return machine_; }
  const Symbols& symbols() const { return symbols_; }
  GdbStub& stub() { return stub_; }
  VisitedCode& code() { return *code_; }

 private:
  void whileStopped(const std::function<void()>& work);

  const KernelFacts& facts_;
  GuestMachine machine_;
  GdbConnection connection_;
  GdbStub stub_;
  Symbols symbols_;
  Readiness readiness_;
  // Of the current setup.
  std::optional<VisitedCode> code_;
};

}  // namespace unwindcheck::kernel
