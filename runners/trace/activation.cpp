#include "trace/activation.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace unwindcheck {

ActivationPtr Activation::makeRoot(Address sp) {
  auto root = std::make_shared<Activation>();
  root->context = 1;
  root->stackTop = sp;
  root->stack = {.entrySp = sp, .sp = sp, .ownSp = sp};
  return root;
}

ActivationPtr Activation::makeCallee(ActivationPtr caller, const Frame& frame, Address entrySp) {
  if (caller->depth >= kMaxDepth) throw Error("a callchain is deeper than the limit of {} frames", kMaxDepth);
  ActivationPtr callee = makeRoot(entrySp);
  callee->frame = frame;
  callee->depth = caller->depth + 1;
  callee->context = mixHash(caller->context, frame.pc);
  callee->stackTop = caller->stackTop;
  callee->caller = std::move(caller);
  return callee;
}

// A loop, because the destructors of a deep list would overflow the stack.
Activation::~Activation() {
  while (caller != nullptr && caller.use_count() == 1) caller = ActivationPtr(std::move(caller->caller));
}

void Activation::moveSp(Address sp, bool loaded) {
  stack.sp = sp;
  stack.everLoaded |= loaded;
  if (ownsSp(sp)) {
    stack.displaced = false;
  } else if (loaded && !stack.displaced) {
    stack.displaced = true;
    stack.displacedTop = sp;
  }
  if (stack.displaced) {
    stack.displacedTop = std::max(stack.displacedTop, sp);
  } else if (sp <= stack.entrySp) {
    stack.ownSp = sp;
  }
}

void Activation::noteResumePoint(Address pc, Address sp) {
  const auto known = std::ranges::find(resumePoints, pc, &std::pair<Address, Address>::first);
  if (known == resumePoints.end()) {
    resumePoints.emplace_back(pc, sp);
  } else {
    known->second = sp;
  }
}

bool Activation::hasResumePoint(Address pc, Address sp) const {
  return std::ranges::find(resumePoints, std::pair(pc, sp)) != resumePoints.end();
}

}  // namespace unwindcheck
