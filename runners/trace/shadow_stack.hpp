// The truth: follows execution one instruction at a time, and never looks at an unwind table.
// docs/truth.md states the rules.
#pragma once

#include "arch/kernel.hpp"
#include "trace/landing.hpp"

namespace unwindcheck {

// The traced process, as far as the shadow stack needs it.
class Guest : public GuestMemory {
 public:
  virtual bool isCode(Address address) = 0;
  // For error messages.
  virtual std::string describe(Address address) = 0;
};

// What only turns out later about frames that may have been sampled already.
class Hindsight {
 public:
  virtual ~Hindsight() = default;
  // The callee did not hand these registers back.
  virtual void clobbered(Activation& callee, RegisterSet registers) = 0;
  // It returned by itself, which dispels its doubts.
  virtual void confirmed(Activation& callee) = 0;
  // Its call was only a way to read the PC.
  virtual void wasNoCall(Activation& callee) = 0;
  // From `since` until now, the frames of `other` were as right as those of `activation`.
  virtual void wasBetween(Activation& activation, Clock since, Activation& other) = 0;
};

class ShadowStack {
 public:
  struct Thread {
    ActivationPtr current;
    // The state before `instruction`, which is about to run.
    Registers registers;
    Instruction instruction;
    // Where `instruction` leads, if it is a sigreturn.
    std::optional<Registers> resumption;
  };

  // With `kernel` it follows Linux itself, which has exceptions instead of signals.
  ShadowStack(const Execution& execution, Guest& guest, Hindsight& hindsight,
              const KernelFacts* kernel = nullptr)
      : execution_(execution), arch_(execution.arch), guest_(guest), hindsight_(hindsight), kernel_(kernel) {}

  // Brings `thread` to its next instruction. Returns false if that is still the same one: a repeated string
  // instruction, or a restarted system call. Throws when execution contradicts the shadow stack.
  bool advance(Thread& thread, const Registers& registers, const Instruction& instruction, Clock now);
  // The innermost function is run unseen, so the next state must be that of its return.
  void expectReturn(Thread& thread) const;

  std::uint64_t returnsChecked() const { return returnsChecked_; }
  const SuspendedStacks& suspended() const { return suspended_; }

 private:
  bool staysPut(const Thread& thread, const Registers& now) const;
  bool canFollow(const Thread& thread, const Registers& now) const;
  void reach(Thread& thread, const Registers& now, unsigned signalsDeep);
  void reachInKernel(Thread& thread, const Registers& now);
  bool leavesRegisterFrame(const Activation& callee, const Destination& destination) const;
  void execute(Thread& thread, const Registers& now);

  void moveSp(Thread& thread, Address sp, bool loaded);
  void call(Thread& thread, const Registers& now);
  void enterHandler(Thread& thread, const Registers& interrupted, const Registers& now);
  void leaveHandler(Thread& thread, const Registers& now);
  void transfer(Thread& thread, const Registers& now, bool byReturn);
  void jump(Thread& thread, const Registers& now, const Destination& destination, bool byReturn);
  void land(Thread& thread, const Landing& landing, const Registers& now);
  std::optional<Address> findPlanted(const Activation& from, const Registers& now);
  std::optional<Landing> findPad(const Thread& thread, const Registers& now);
  bool entersNewStack(const Thread& thread, const Registers& now);
  void startStack(Thread& thread, const Registers& now);

  void resume(Thread& thread, ActivationPtr activation, Address sp) const;
  void noteBetween(Activation& left, Clock since, const ActivationPtr& arrived, const Registers& now);
  void noteReturn(Activation& callee, const Registers& now);
  bool isAnchored(const Activation& activation, const Registers& registers) const;
  Address frameEnd(const Activation& activation) const;
  [[noreturn]] void lostTrack(const Thread& thread, const Registers& now, std::string_view why);

  const Execution& execution_;
  const Arch& arch_;
  Guest& guest_;
  Hindsight& hindsight_;
  const KernelFacts* kernel_;
  SuspendedStacks suspended_;
  Clock clock_ = 0;
  std::uint64_t returnsChecked_ = 0;
};

}  // namespace unwindcheck
