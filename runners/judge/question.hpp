#pragma once

#include "judge/judge.hpp"
#include "recording/entry.hpp"
#include "recording/live_answers.hpp"
#include "recording/perf_window.hpp"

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
    arch_ = &arch;
    entry_ = entry;
    sampled_ = frameOf(arch, entry.sample.registers);
    if (diagnoses_.size() < entry.truth.chains.size()) diagnoses_.resize(entry.truth.chains.size());
    forgetDiagnoses();
  }
  // Causes rest on what the unwinder could see of the sample.
  Blame& seenBy(const BackendIdentity& backend) {
    if (std::exchange(inPerfWindow_, backend.seesPerfWindow) != backend.seesPerfWindow) forgetDiagnoses();
    return *this;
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

  void forgetDiagnoses() {
    for (Lazy& lazy : diagnoses_) lazy.isCurrent = false;
  }

  const Diagnosis& diagnosis(std::size_t chain) {
    Lazy& lazy = diagnoses_[chain];
    if (std::exchange(lazy.isCurrent, true)) return lazy.diagnosis;
    const auto of = [&](const Sample& sample) -> const Diagnosis& {
      return diagnoser_->diagnose(entry_.layout, sample, entry_.truth.chains[chain]);
    };
    return lazy.diagnosis = inPerfWindow_ ? of(throughPerfWindow(*arch_, entry_.sample)) : of(entry_.sample);
  }

  Diagnoser* diagnoser_;
  std::optional<Cause> onlyCause_;
  const Arch* arch_ = nullptr;
  bool inPerfWindow_ = false;
  Entry entry_;
  Frame sampled_;
  std::vector<Lazy> diagnoses_;
};

}  // namespace unwindcheck
