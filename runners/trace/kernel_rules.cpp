// What the shadow stack does differently inside Linux. docs/kernel.md states the rules.
#include "trace/shadow_stack.hpp"

namespace unwindcheck {
namespace {

// No struct pt_regs that a callee builds is larger.
constexpr Address kLargestRegisterFrame = 256;

}  // namespace

void ShadowStack::expectReturn(Thread& thread) const {
  thread.instruction = {.flow = Flow::ret};
  thread.registers[arch_.sp] = thread.current->stack.entrySp;
}

// The handler of an exception counts as called by the faulting instruction, as a signal's trampoline does.
void ShadowStack::reachInKernel(Thread& thread, const Registers& now) {
  if (kernel_->returnsFromException(thread.instruction)) {
    if (!thread.current->isTrampoline()) lostTrack(thread, now, "no exception is pending");
    if (now[arch_.sp] != thread.current->frame.sp)
      lostTrack(thread, now, "the exception came with another SP");
    return leaveHandler(thread, now);
  }
  if (canFollow(thread, now)) return execute(thread, now);
  if (!kernel_->isFaultOf(thread.registers[arch_.pc], now, guest_))
    lostTrack(thread, now, "neither that instruction nor a fault leads there");
  Frame interrupted = frameOf(arch_, thread.registers);
  interrupted.kind = FrameKind::interrupted;
  resume(thread, Activation::makeCallee(thread.current, interrupted, now[arch_.sp]), now[arch_.sp]);
}

// Entry code calls a function to save the registers, which moves its return address below them.
bool ShadowStack::leavesRegisterFrame(const Activation& callee, const Destination& destination) const {
  return kernel_ != nullptr && !callee.isRoot() && destination.pc == callee.frame.pc &&
         destination.sp < callee.frame.sp && callee.frame.sp - destination.sp <= kLargestRegisterFrame;
}

}  // namespace unwindcheck
