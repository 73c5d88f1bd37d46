// Whose fault it would be if an unwinder got some part of a golden chain wrong.
#pragma once

#include "cfi/cause.hpp"
#include "cfi/walker.hpp"
#include "recording/layout.hpp"
#include "recording/truth.hpp"

namespace unwindcheck {

class Diagnosis {
 public:
  // For the PC of the frame outside `frame`; from the outermost frame, for the end of the chain. Frame 0 is
  // the sampled instruction.
  Cause ofStep(std::size_t frame) const { return frames_[frame].step; }

  // For the SP and callee-saved registers `registers` of `frame`: `unwinder` if that is the cause of any one
  // of them, so that an excused register hides no other; else the cause of the lowest bit.
  Cause ofRegisters(std::size_t frame, RegisterSet registers) const;

  // Of the registers that are judged in `frame`, SP included, those that the tables and the sample give.
  RegisterSet recoverable(std::size_t frame) const { return frames_[frame].recoverable; }

  // Why the tables do not give the whole of the diagnosed chain; `unwinder` if they do.
  Cause firstLoss(const Chain& chain) const;

 private:
  friend class Diagnoser;

  struct OfFrame {
    Cause step = Cause::unwinder;
    RegisterSet recoverable = 0;
    // By bit of RegisterSet.
    std::array<Cause, 16> registers{};
  };

  std::vector<OfFrame> frames_;
};

// Follows the tables beside golden chains. It caches tables and rows, so each thread needs its own.
class Diagnoser {
 public:
  // The layouts must outlive it.
  Diagnoser(const Arch& arch, Word signatureMask, std::span<const Layout> layouts,
            cfi::Misreading* misreading = nullptr);

  // `sample` is what the backend was shown. The result is valid until the next call.
  const Diagnosis& diagnose(std::size_t layout, const Sample& sample, const Chain& chain);

  // For others who follow the same tables, between calls.
  cfi::Walker& walker() { return walker_; }

 private:
  Cause stepOut(Address pc, FrameKind kind, const Frame& caller);
  Cause endOfChain(Address pc, FrameKind kind);
  Cause faultOfTables(Address pc, FrameKind kind);
  void noteRegisters(RegisterSet judged, Diagnosis::OfFrame& result);

  const Arch& arch_;
  std::span<const Layout> layouts_;
  cfi::Walker walker_;
  Diagnosis diagnosis_;
};

}  // namespace unwindcheck
