#pragma once

#include "system/kernel/session.hpp"

namespace unwindcheck::kernel {

// Interrupts a kernel that is being stepped, and lets it run until it is back at the same instruction.
// All but `isWayOut` need the guest stopped.
class Interrupter {
 public:
  explicit Interrupter(Session& session);

  // Around a sweep: no other interrupt may come with ours.
  void begin();
  void end();

  bool canInterruptNow() const;
  // The handler finds `pc` as the interrupted PC. Returns how many messages an unwinder may have logged.
  unsigned interrupt(Address pc);

  // Whether the handler's outermost call returns to `pc`. Behind that, a chain has the interrupted frame.
  bool isWayOut(Address pc) const { return waysOut_.contains(pc); }

 private:
  void raise();
  void stepIntoHandler();
  unsigned runBackTo(Address pc, Address sp);
  void withPhysicalAddresses(const std::function<void()>& work);
  void writeWord(Address address, std::uint32_t value);

  Session& session_;
  const KernelFacts& facts_;
  GdbStub& stub_;
  // Both of Linux's unwinders on x86 warn through it, once for each boot unless these flags are cleared.
  std::optional<Address> deferredLog_;
  std::optional<Address> onceFlags_;
  std::optional<Address> onceFlagsEnd_;
  std::vector<std::uint32_t> enabledLines_;
  // The pages of SP from which the handler has been followed: its way depends on the stack that it finds.
  std::set<Address> followedFrom_;
  std::set<Address> waysOut_;
};

}  // namespace unwindcheck::kernel
