// What a backend implements. docs/backend-protocol.md has an example.
#pragma once

#include <functional>
#include <memory>

#include "backends/sdk/address_space.hpp"

namespace unwindcheck {

// Takes the frames of one sample, innermost first, frame 0 included.
class FrameSink {
 public:
  void start(std::size_t frameLimit) {
    limit_ = frameLimit;
    result_.frames.clear();
    result_.cutOff = false;
    result_.crashed = false;
    result_.detail.clear();
  }
  std::size_t limit() const { return limit_; }

  // False if the frame is over the limit: stop unwinding.
  [[nodiscard]] bool add(const Frame& frame) {
    result_.cutOff = result_.frames.size() >= limit_;
    if (!result_.cutOff) result_.frames.push_back(frame);
    return !result_.cutOff;
  }

  // The error with which the unwinder stopped. It is shown to people and never judged.
  void explain(std::string_view detail) { result_.detail = detail; }

  // The unwinder faulted or looped and was stopped. The frames so far do not count.
  void crashed(std::string_view detail) {
    result_.frames.clear();
    result_.crashed = true;
    explain(detail);
  }

  const Unwound& result() const { return result_; }

 private:
  std::size_t limit_ = 0;
  Unwound result_;
};

// The frame at `pc` with those registers for which `recover(DwarfReg, Word&)` returns true.
template <typename Recover>
Frame recoveredFrame(const Arch& arch, Address pc, const Recover& recover) {
  Frame frame{.pc = pc};
  unsigned known = recover(arch.sp, frame.sp) ? kSpBit : 0;
  for (std::size_t i = 0; i < arch.calleeSaved.size(); ++i) {
    if (recover(arch.calleeSaved[i], frame.saved[i])) known |= 1U << i;
  }
  frame.known = static_cast<RegisterSet>(known);
  return frame;
}

class Adapter {
 public:
  Adapter() = default;
  Adapter(const Adapter&) = delete;
  Adapter& operator=(const Adapter&) = delete;
  virtual ~Adapter() = default;

  virtual BackendIdentity identity() const = 0;
  // Comes before the first sample. `space` lives until the next call has returned.
  virtual void setLayout(const AddressSpace& space) = 0;
  // Makes the unwinder forget what earlier samples taught it.
  virtual void dropCaches() {}
  // Override one of these two: the first for Pace::quick, else the second. A batch has one layout.
  virtual void unwind(const Sample& sample, FrameSink& frames) { unwindAll({&sample, 1}, {&frames, 1}); }
  virtual void unwindAll(std::span<const Sample> samples, std::span<FrameSink> frames) {
    for (std::size_t i = 0; i < samples.size(); ++i) unwind(samples[i], frames[i]);
  }
};

// Throws Unsupported if the unwinder does not claim the target, and anything else if it cannot run.
using AdapterFactory = std::function<std::unique_ptr<Adapter>(const Target&)>;

// Speaks the protocol on standard input and output until the input ends, and returns the exit status. From
// now on, whatever else is printed goes to standard error.
int serve(const AdapterFactory& makeAdapter);

}  // namespace unwindcheck
