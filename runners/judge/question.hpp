#pragma once

#include "judge/judge.hpp"
#include "recording/entry.hpp"
#include "recording/live_answers.hpp"

namespace unwindcheck {

// A sample that waits for its answers. Its chains are diagnosed when the first backend fails on them.
class Question final : public Blame {
 public:
  Question(Diagnoser& diagnoser, const RecordingInfo& recording) : diagnoser_(&diagnoser) {
    // A kernel's tables and its unwinder are one product. An eventing IP is recorded only where the exact
    // sample has the right chain.
    if (recording.tracer == kKernelTracer)
      onlyCause_ = hasEventingIps(recording) ? Cause::sample : Cause::unwinder;
  }

  void assign(const Arch& arch, const Entry& entry) {
    entry_ = entry;
    sampled_ = frameOf(arch, entry.sample.registers);
    if (diagnoses_.size() < entry.truth.chains.size()) diagnoses_.resize(entry.truth.chains.size());
    for (Lazy& lazy : diagnoses_) lazy.isCurrent = false;
  }
  const Entry& entry() const { return entry_; }
  const Frame& sampled() const { return sampled_; }

  Cause ofStep(std::size_t chain, std::size_t frame) override {
    return onlyCause_ ? *onlyCause_ : diagnosis(chain).ofStep(frame);
  }
  Cause ofRegisters(std::size_t chain, std::size_t frame, RegisterSet registers) override {
    return diagnosis(chain).ofRegisters(frame, registers);
  }
  RegisterSet recoverable(std::size_t chain, std::size_t frame) override {
    return diagnosis(chain).recoverable(frame);
  }

 private:
  struct Lazy {
    Diagnosis diagnosis;
    bool isCurrent = false;
  };

  const Diagnosis& diagnosis(std::size_t chain) {
    Lazy& lazy = diagnoses_[chain];
    if (!std::exchange(lazy.isCurrent, true))
      lazy.diagnosis = diagnoser_->diagnose(entry_.layout, entry_.sample, entry_.truth.chains[chain]);
    return lazy.diagnosis;
  }

  Diagnoser* diagnoser_;
  std::optional<Cause> onlyCause_;
  Entry entry_;
  Frame sampled_;
  std::vector<Lazy> diagnoses_;
};

}  // namespace unwindcheck
