#include "trace/frame_spooler.hpp"

namespace unwindcheck {

std::uint32_t FrameSpooler::sampled(Activation& top) {
  lastSample_ = clock_;
  return spoolChain(top);
}

std::uint32_t FrameSpooler::spoolChain(Activation& top) {
  chain_.clear();
  for (Activation* activation = &top; activation != nullptr; activation = activation->caller.get()) {
    chain_.push_back(activation);
  }
  std::uint32_t callerId = 0;
  for (auto link = chain_.rbegin(); link != chain_.rend(); ++link) {
    Activation& activation = **link;
    Activation::Spooled& spooled = activation.spooled;
    if (spooled.id == 0) {
      spooled.id = ++lastId_;
      append(SpoolRecord::frame, callerId, activation.frame);
    }
    if (activation.mayEndSince != kNever && !std::exchange(spooled.mayEnd, true)) {
      append(SpoolRecord::other, spooled.id, OtherChain{activation.mayEndSince, kNever, 0});
    }
    if (activation.mayBeGoneSince != kNever && !std::exchange(spooled.mayBeGone, true)) {
      append(SpoolRecord::other, spooled.id, OtherChain{activation.mayBeGoneSince, kNever, callerId});
    }
    callerId = spooled.id;
  }
  return callerId;
}

void FrameSpooler::clobbered(Activation& callee, RegisterSet registers) {
  if (callee.spooled.id != 0) append(SpoolRecord::clobbered, callee.spooled.id, registers);
}

void FrameSpooler::confirmed(Activation& callee) {
  if (callee.spooled.mayEnd || callee.spooled.mayBeGone) append(SpoolRecord::confirmed, callee.spooled.id);
}

void FrameSpooler::wasNoCall(Activation& callee) {
  if (callee.spooled.id != 0) append(SpoolRecord::noCall, callee.spooled.id);
}

void FrameSpooler::wasBetween(Activation& activation, Clock since, Activation& other) {
  if (activation.spooled.id == 0 || lastSample_ < since) return;
  const std::uint32_t otherId = spoolChain(other);
  append(SpoolRecord::other, activation.spooled.id, OtherChain{since, clock_, otherId});
}

}  // namespace unwindcheck
