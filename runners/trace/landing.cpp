#include "trace/landing.hpp"

namespace unwindcheck {
namespace {

// How far SP may be from where it was at a call: the arguments on the stack, or a switch's saved registers.
constexpr Address kArgumentBytes = 1024;

// A copy of the activations from `top` to `last`, with `last` as the root.
ActivationPtr detach(const Activation& top, const Activation& last) {
  std::vector<const Activation*> inner;
  for (const Activation* activation = &top; activation != &last; activation = activation->caller.get()) {
    inner.push_back(activation);
  }
  ActivationPtr copy = Activation::makeRoot(last.stack.displacedTop);
  copy->moveSp(inner.back()->frame.sp, false);
  for (auto original = inner.rbegin(); original != inner.rend(); ++original) {
    copy = Activation::makeCallee(std::move(copy), (*original)->frame, 0);
    copy->stack = (*original)->stack;
    copy->resumePoints = (*original)->resumePoints;
  }
  return copy;
}

}  // namespace

std::optional<Landing> findExactLanding(const ActivationPtr& top, const Destination& destination,
                                        Address highestSp) {
  for (const ActivationPtr* link = &top;; link = &(*link)->caller) {
    Activation& activation = **link;
    if (activation.hasResumePoint(destination.pc, destination.sp)) return Landing{top, *link};
    if (activation.isRoot() || activation.frame.sp > highestSp) return std::nullopt;
    if (activation.frame.pc == destination.pc && activation.frame.sp == destination.frameSp) {
      return Landing{top, activation.caller, &activation, true};
    }
  }
}

std::optional<Landing> findLandingPad(const ActivationPtr& top, Address sp) {
  for (Activation* callee = top.get(); !callee->isRoot(); callee = callee->caller.get()) {
    const Activation& candidate = *callee->caller;
    if (candidate.isTrampoline() || sp - callee->frame.sp > kArgumentBytes) continue;
    if (candidate.isRoot() || candidate.stack.displaced || sp < candidate.frame.sp)
      return Landing{top, callee->caller, callee};
  }
  return std::nullopt;
}

void SuspendedStacks::add(ActivationPtr top, Address pc) {
  const Address sp = top->stack.ownSp;
  stacks_[sp] = {std::move(top), pc};
}

void SuspendedStacks::keepSkipped(const Landing& landing, Address sp, Address leftAt) {
  if (landing.top == landing.target) return;
  const Activation* switcher = nullptr;
  for (const Activation* skipped = landing.top->caller.get(); skipped != landing.target.get();
       skipped = skipped->caller.get()) {
    if (skipped->stack.displaced && !skipped->isTrampoline()) switcher = skipped;
  }
  if (landing.target->stack.displaced && landing.target->ownsSp(sp)) switcher = landing.target.get();
  // The frames outside the switcher have now returned, as far as the skipped ones are concerned.
  if (switcher != nullptr) add(detach(*landing.top, *switcher), leftAt);
}

std::optional<Landing> SuspendedStacks::takeExactLanding(const Destination& destination) {
  // Starts with the likeliest: the stack that was left closest below the new SP.
  auto candidate = stacks_.upper_bound(destination.sp);
  for (std::size_t left = stacks_.size(); left > 0; --left) {
    if (candidate == stacks_.begin()) candidate = stacks_.end();
    --candidate;
    if (auto landing = findExactLanding(candidate->second.top, destination)) {
      stacks_.erase(candidate);
      return landing;
    }
  }
  return std::nullopt;
}

std::optional<Landing> SuspendedStacks::takeLeftAt(const Destination& destination) {
  const Address sp = destination.sp;
  const auto found = stacks_.find(sp);
  // At the very top of a stack, it is a new coroutine in the memory of a finished one.
  if (found == stacks_.end() || sp >= found->second.top->stackTop) return std::nullopt;
  const auto [top, leftAt] = found->second;
  stacks_.erase(found);

  // Of the functions that share this SP, the label is in the one that was nearest to it.
  Landing landing{top, top};
  Address nearest = distance(leftAt, destination.pc);
  for (Activation* callee = top.get(); !callee->isRoot() && callee->frame.sp == sp;
       callee = callee->caller.get()) {
    if (distance(callee->frame.pc, destination.pc) >= nearest) continue;
    nearest = distance(callee->frame.pc, destination.pc);
    landing.target = callee->caller;
  }
  return landing;
}

void SuspendedStacks::forgetStack(Address stackTop) {
  std::erase_if(stacks_, [stackTop](const auto& stack) { return stack.second.top->stackTop == stackTop; });
}

const Activation* SuspendedStacks::findNear(Address sp) const {
  const auto above = stacks_.upper_bound(sp);
  if (above == stacks_.begin()) return nullptr;
  const auto& [leftWith, stack] = *std::prev(above);
  return sp - leftWith <= kArgumentBytes ? stack.top.get() : nullptr;
}

}  // namespace unwindcheck
