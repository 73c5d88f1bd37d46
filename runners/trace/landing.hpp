// Finds the activation in which a longjmp, an exception or a context switch has landed.
#pragma once

#include <map>
#include <optional>

#include "trace/activation.hpp"

namespace unwindcheck {

struct Landing {
  // The innermost activation of the list that was searched, and the one that runs now.
  ActivationPtr top;
  ActivationPtr target;
  // The pending call of `target`, if that led to the choice, and whether this is its return.
  Activation* callee = nullptr;
  bool isReturn = false;
};

struct Destination {
  Address pc;
  Address sp;
  // SP before a return removed arguments.
  Address frameSp;
};

// By PC and SP: the return of a pending call, or a second return of an earlier one (setjmp, getcontext).
// The search ends at frames above `highestSp`.
std::optional<Landing> findExactLanding(const ActivationPtr& top, const Destination& destination,
                                        Address highestSp = ~Address{0});

// By SP alone: an exception's landing pad runs with the SP of the pending call, less any arguments.
std::optional<Landing> findLandingPad(const ActivationPtr& top, Address sp);

// The shadow stacks that no thread is running.
class SuspendedStacks {
 public:
  void add(ActivationPtr top, Address pc);
  // Keeps what a landing skips over, if that ran on a stack of its own and so may be resumed.
  void keepSkipped(const Landing& landing, Address sp, Address leftAt);
  // These two remove the stack that they find.
  std::optional<Landing> takeExactLanding(const Destination& destination);
  // A switch that comes back to a label inside the function that left, or inside its frameless caller.
  std::optional<Landing> takeLeftAt(const Destination& destination);
  void forgetStack(Address stackTop);
  // The stack that SP has just been switched to, or null.
  const Activation* findNear(Address sp) const;

 private:
  struct Stack {
    ActivationPtr top;
    // Its last instruction.
    Address pc;
  };

  // By the SP with which each was left.
  std::map<Address, Stack> stacks_;
};

}  // namespace unwindcheck
