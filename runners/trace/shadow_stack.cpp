#include "trace/shadow_stack.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// No signal frame is smaller.
constexpr Address kSmallestSignalFrame = 256;
// A signal frame this close below the interrupted SP counts as being on the same stack.
constexpr Address kLargestSignalFrame = 16384;
// Pending signals are delivered one on top of the other, with no instruction between.
constexpr unsigned kMaxSignalsAtOnce = 64;
// A retpoline overwrites its return address and returns at once.
constexpr std::uint64_t kRetpolineInstructions = 3;

std::string describePendingCall(const Activation& from, Guest& guest) {
  return from.isRoot() ? "no call is pending"
                       : fmt::format("the pending call returns to {} with SP {:#x}",
                                     guest.describe(from.frame.pc), from.frame.sp);
}

}  // namespace

bool ShadowStack::advance(Thread& thread, const Registers& registers, const Instruction& instruction,
                          Clock now) {
  if (thread.current != nullptr && staysPut(thread, registers)) return false;
  clock_ = now;
  if (thread.current == nullptr) {
    resume(thread, Activation::makeRoot(registers[arch_.sp]), registers[arch_.sp]);
  } else if (kernel_ != nullptr) {
    reachInKernel(thread, registers);
  } else {
    reach(thread, registers, 0);
  }
  ++thread.current->instructions;

  if (execution_.inferRegisters != nullptr) {
    Registers completed = registers;
    execution_.inferRegisters(thread.instruction, thread.registers, completed);
    thread.registers = completed;
  } else {
    thread.registers = registers;
  }
  thread.instruction = instruction;
  thread.resumption.reset();
  if (instruction.flow == Flow::syscall && execution_.syscallKind(registers) == SyscallKind::sigreturn) {
    thread.resumption = execution_.readContext(guest_, execution_.contextAtSigreturn(registers));
  }
  return true;
}

bool ShadowStack::staysPut(const Thread& thread, const Registers& now) const {
  return now[arch_.pc] == thread.registers[arch_.pc] && now[arch_.sp] == thread.registers[arch_.sp];
}

bool ShadowStack::canFollow(const Thread& thread, const Registers& now) const {
  if (staysPut(thread, now)) return true;
  const Address pc = now[arch_.pc];
  const Address sp = now[arch_.sp];
  if (thread.resumption) return pc == (*thread.resumption)[arch_.pc] && sp == (*thread.resumption)[arch_.sp];

  const Address oldSp = thread.registers[arch_.sp];
  switch (thread.instruction.flow) {
    case Flow::branch:
    case Flow::jump:
      return sp == oldSp;
    case Flow::call:
      return sp == oldSp - execution_.returnSlot();
    case Flow::ret:
      return sp == oldSp + execution_.returnSlot() + thread.instruction.poppedBytes;
    default:
      return pc == thread.registers[arch_.pc] + thread.instruction.size;
  }
}

// A state that the last instruction cannot have led to must be the start of a signal handler, whose frame
// then holds a state that it can have led to.
void ShadowStack::reach(Thread& thread, const Registers& now, unsigned signalsDeep) {
  const bool follows = canFollow(thread, now);
  const Address oldSp = thread.registers[arch_.sp];
  if (follows && distance(now[arch_.sp], oldSp) < kSmallestSignalFrame) return execute(thread, now);

  const auto interrupted = execution_.readContext(guest_, execution_.contextAtHandler(now, guest_));
  if (follows) {
    // It may still be a handler that starts right behind the interrupted instruction.
    const bool isHandler =
        interrupted && (*interrupted)[arch_.sp] == oldSp && canFollow(thread, *interrupted);
    if (!isHandler || thread.resumption) return execute(thread, now);
  } else if (!interrupted || signalsDeep == kMaxSignalsAtOnce) {
    lostTrack(thread, now, "neither that instruction nor a signal leads there");
  }
  reach(thread, *interrupted, signalsDeep + 1);
  enterHandler(thread, *interrupted, now);
}

void ShadowStack::execute(Thread& thread, const Registers& now) {
  if (staysPut(thread, now)) return;
  if (thread.resumption) return leaveHandler(thread, now);
  switch (thread.instruction.flow) {
    case Flow::call:
      return call(thread, now);
    case Flow::ret:
      return transfer(thread, now, true);
    case Flow::jump:
      return transfer(thread, now, false);
    case Flow::branch:
      if (entersNewStack(thread, now)) startStack(thread, now);
      return;
    default:
      if (thread.instruction.loadsSp || now[arch_.sp] != thread.registers[arch_.sp]) {
        moveSp(thread, now[arch_.sp], thread.instruction.loadsSp);
      }
  }
}

void ShadowStack::moveSp(Thread& thread, Address sp, bool loaded) {
  while (thread.current->tentative && sp > thread.current->stack.entrySp) {
    hindsight_.wasNoCall(*thread.current);
    thread.current = thread.current->caller;
  }
  thread.current->moveSp(sp, loaded);
}

void ShadowStack::call(Thread& thread, const Registers& now) {
  Activation& caller = *thread.current;
  if (caller.stack.displaced) {
    if (!isAnchored(caller, thread.registers))
      caller.mayEndSince = std::min(caller.mayEndSince, caller.runningSince);
  } else if (caller.stack.sp >= frameEnd(caller)) {
    caller.mayBeGoneSince = std::min(caller.mayBeGoneSince, caller.runningSince);
  }
  Frame frame = frameOf(arch_, thread.registers);
  frame.pc += thread.instruction.size;
  resume(thread, Activation::makeCallee(thread.current, frame, now[arch_.sp]), now[arch_.sp]);
  thread.current->tentative = now[arch_.pc] == frame.pc;
}

void ShadowStack::enterHandler(Thread& thread, const Registers& interrupted, const Registers& now) {
  const std::optional<Address> restorer = execution_.returnAddressAtEntry(now, guest_);
  if (!restorer) lostTrack(thread, now, "the signal handler has no return address");
  Frame interruptedFrame = frameOf(arch_, interrupted);
  interruptedFrame.kind = FrameKind::interrupted;
  Frame trampolineFrame = frameOf(arch_, now);
  trampolineFrame.kind = FrameKind::planted;
  trampolineFrame.pc = *restorer;
  trampolineFrame.sp += execution_.returnSlot();

  ActivationPtr trampoline = Activation::makeCallee(thread.current, interruptedFrame, interruptedFrame.sp);
  const bool onAlternateStack = interruptedFrame.sp - trampolineFrame.sp > kLargestSignalFrame;
  trampoline->moveSp(trampolineFrame.sp, onAlternateStack);
  trampoline->stack.displacedTop += execution_.signalFrameBytes;
  trampoline->runningSince = clock_;
  resume(thread, Activation::makeCallee(std::move(trampoline), trampolineFrame, now[arch_.sp]),
         now[arch_.sp]);
}

void ShadowStack::leaveHandler(Thread& thread, const Registers& now) {
  ActivationPtr trampoline = thread.current;
  while (!trampoline->isRoot() && !trampoline->isTrampoline()) trampoline = trampoline->caller;
  const Frame resumed = frameOf(arch_, now);
  const Destination destination{resumed.pc, resumed.sp, resumed.sp};
  if (trampoline->isRoot()) {
    thread.current->moveSp(resumed.sp, true);
    return jump(thread, now, destination, false);
  }

  thread.current = trampoline->caller;
  const Frame& interrupted = trampoline->frame;
  if (resumed.pc == interrupted.pc && resumed.sp == interrupted.sp &&
      differingSaved(resumed, interrupted) == 0) {
    ++returnsChecked_;
    return;
  }
  // The handler has changed the context, at a time that we do not know.
  if (resumed.sp != interrupted.sp) thread.current->moveSp(resumed.sp, true);
  if (resumed.pc != interrupted.pc) transfer(thread, now, false);
  Frame changed = resumed;
  changed.kind = FrameKind::interrupted;
  hindsight_.wasBetween(*trampoline, 0, *Activation::makeCallee(thread.current, changed, 0));
}

void ShadowStack::transfer(Thread& thread, const Registers& now, bool byReturn) {
  const ActivationPtr callee = thread.current;
  const Address sp = now[arch_.sp];
  const Destination destination{now[arch_.pc], sp, sp - (byReturn ? thread.instruction.poppedBytes : 0)};
  const bool leavesFrame = !callee->isRoot() && destination.frameSp == callee->frame.sp;

  const bool movedSp = byReturn && leavesRegisterFrame(*callee, destination);
  if (movedSp) hindsight_.clobbered(*callee, kSpBit);
  if ((leavesFrame || movedSp) && destination.pc == callee->frame.pc) {
    ++returnsChecked_;
    hindsight_.confirmed(*callee);
    noteReturn(*callee, now);
    return resume(thread, callee->caller, sp);
  }
  if (byReturn && callee->tentative) {
    hindsight_.wasNoCall(*callee);
    thread.current = callee->caller;
    return transfer(thread, now, true);
  }
  if (byReturn && leavesFrame && !execution_.linkRegister && callee->instructions <= kRetpolineInstructions &&
      !callee->stack.everLoaded) {
    hindsight_.wasBetween(*callee, 0, *callee->caller);
    noteBetween(*callee, 0, callee->caller, now);
    thread.current = callee->caller;
    return transfer(thread, now, false);
  }
  jump(thread, now, destination, byReturn);
}

// Anything but a plain return: a jump table, a tail call, or a way out of this function for good.
void ShadowStack::jump(Thread& thread, const Registers& now, const Destination& destination, bool byReturn) {
  const ActivationPtr from = thread.current;
  const bool displaced = from->stack.displaced;
  const bool insideFrame = destination.sp < frameEnd(*from);
  const bool mayStay = insideFrame || (!byReturn && (from->isRoot() || destination.sp == frameEnd(*from)));
  if (!byReturn && insideFrame && !from->stack.everLoaded) return;

  const Address highestSp = mayStay && !displaced ? destination.sp + kSmallestSignalFrame : ~Address{0};
  std::optional<Landing> landing = findExactLanding(from, destination, highestSp);
  if (landing && landing->target == from && !byReturn) return;
  if (!landing && displaced) landing = suspended_.takeExactLanding(destination);
  if (landing) return land(thread, *landing, now);

  // Linux has neither landing pads nor coroutines that a visit could enter.
  if (kernel_ != nullptr && !mayStay) lostTrack(thread, now, describePendingCall(*from, guest_));
  if (kernel_ != nullptr) return from->moveSp(destination.sp, false);
  if (displaced ? isAnchored(*from, now) : mayStay) return from->moveSp(destination.sp, false);
  if (displaced || destination.sp > frameEnd(*from)) landing = findPad(thread, now);
  if (!landing && displaced) landing = suspended_.takeLeftAt(destination);
  if (landing) return land(thread, *landing, now);
  if (displaced) return startStack(thread, now);

  lostTrack(thread, now, describePendingCall(*from, guest_));
}

void ShadowStack::land(Thread& thread, const Landing& landing, const Registers& now) {
  const ActivationPtr from = thread.current;
  noteBetween(*from, from->runningSince, landing.target, now);
  if (landing.isReturn) noteReturn(*landing.callee, now);
  suspended_.keepSkipped(landing, now[arch_.sp], thread.registers[arch_.pc]);
  if (landing.top != from) suspended_.add(from, thread.registers[arch_.pc]);
  resume(thread, landing.target, now[arch_.sp]);
}

// makecontext and its like leave a return address where a call would. It is in doubt until it is used.
std::optional<Address> ShadowStack::findPlanted(const Activation& from, const Registers& now) {
  const std::optional<Address> planted = execution_.returnAddressAtEntry(now, guest_);
  const bool isNew = planted && *planted != now[arch_.pc] && *planted != from.frame.pc;
  return isNew && guest_.isCode(*planted) ? planted : std::nullopt;
}

// A coroutine's stack can be a local array whose top is the SP of an outer call. What tells a landing pad
// from the start of such a coroutine is that the pad gets back the registers of that call.
std::optional<Landing> ShadowStack::findPad(const Thread& thread, const Registers& now) {
  const Address sp = now[arch_.sp];
  std::optional<Landing> landing = findLandingPad(thread.current, sp);
  const std::optional<Address> planted = landing ? findPlanted(*thread.current, now) : std::nullopt;
  if (!planted) return landing;
  const Activation& target = *landing->target;
  const bool isRestored = differingSaved(landing->callee->frame, frameOf(arch_, now)) == 0;
  // __builtin_longjmp restores only the frame pointer, and a getcontext may resume just before its own
  // return.
  const bool isPad =
      isRestored || target.ownsSp(now[arch_.framePointer]) || target.hasResumePoint(*planted, sp);
  return isPad ? landing : std::nullopt;
}

// A direct branch is also how a switch loops, so it takes a planted return address to make it a way out.
bool ShadowStack::entersNewStack(const Thread& thread, const Registers& now) {
  const Activation& from = *thread.current;
  return kernel_ == nullptr && from.stack.displaced && !from.isRoot() && !from.isTrampoline() &&
         now[arch_.pc] != thread.registers[arch_.pc] + thread.instruction.size &&
         from.mayEndSince == kNever && !isAnchored(from, now) && !findPad(thread, now) &&
         suspended_.findNear(now[arch_.sp]) == nullptr && findPlanted(from, now);
}

void ShadowStack::startStack(Thread& thread, const Registers& now) {
  const ActivationPtr from = thread.current;
  const Address sp = now[arch_.sp];
  suspended_.forgetStack(sp);
  suspended_.add(from, thread.registers[arch_.pc]);

  ActivationPtr entered = Activation::makeRoot(sp);
  if (const std::optional<Address> planted = findPlanted(*from, now)) {
    Frame frame = frameOf(arch_, now);
    frame.kind = FrameKind::planted;
    frame.pc = *planted;
    frame.sp += execution_.returnSlot();
    ActivationPtr root = Activation::makeRoot(frame.sp);
    root->stackTop = sp;
    entered = Activation::makeCallee(std::move(root), frame, sp);
    entered->mayEndSince = 0;
  }
  noteBetween(*from, from->runningSince, entered, now);
  // Or it is a tail call on the new stack.
  hindsight_.wasBetween(*from, from->runningSince, *entered);
  resume(thread, std::move(entered), sp);
}

void ShadowStack::resume(Thread& thread, ActivationPtr activation, Address sp) const {
  activation->runningSince = clock_;
  activation->moveSp(sp, false);
  thread.current = std::move(activation);
}

// While `left` was on its way, it could as well be said to have been called from where it arrives.
void ShadowStack::noteBetween(Activation& left, Clock since, const ActivationPtr& arrived,
                              const Registers& now) {
  Frame frame = frameOf(arch_, now);
  frame.kind = FrameKind::planted;
  hindsight_.wasBetween(left, since, *Activation::makeCallee(arrived, frame, 0));
}

void ShadowStack::noteReturn(Activation& callee, const Registers& now) {
  if (const RegisterSet changed = differingSaved(callee.frame, frameOf(arch_, now))) {
    hindsight_.clobbered(callee, changed);
  }
  callee.caller->noteResumePoint(now[arch_.pc], now[arch_.sp]);
}

// A function that moves SP away and means to come back (alloca, a call on another stack) keeps a preserved
// register pointing into its frame.
bool ShadowStack::isAnchored(const Activation& activation, const Registers& registers) const {
  return std::ranges::any_of(arch_.calleeSaved, [&](DwarfReg reg) {
    return activation.stack.ownSp <= registers[reg] && registers[reg] < frameEnd(activation);
  });
}

Address ShadowStack::frameEnd(const Activation& activation) const {
  return activation.stack.entrySp + execution_.returnSlot();
}

void ShadowStack::lostTrack(const Thread& thread, const Registers& now, std::string_view why) {
  throw Error(
      "lost track of the callchain at {}: it went to {} with SP {:#x}, but {}; docs/truth.md lists what can "
      "be followed",
      guest_.describe(thread.registers[arch_.pc]), guest_.describe(now[arch_.pc]), now[arch_.sp], why);
}

}  // namespace unwindcheck
