// One backend's way through one recording.
#pragma once

#include "judge/host_comparison.hpp"
#include "judge/mix_up_search.hpp"
#include "judge/order_trial.hpp"
#include "judge/replay.hpp"
#include "judge/tally.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {

// What a batch holds, roughly.
std::size_t bytesOf(const Entry& entry);

class Examination {
 public:
  // What all backends share.
  struct Setting {
    const Recording& recording;
    std::span<const Layout> layouts;
    BackendOptions options;
    FunctionIndex& functions;
    ReplayObserver* observer;
    cfi::Walker& walker;
  };

  // `number` is for the observer. `digests` may be null.
  Examination(Contestant contestant, const Setting& setting, std::size_t number, AnswerDigests* digests);

  // Call `ask` for each question of a batch and then `hear`, so that backends work while others are asked.
  void ask(const Question& question, std::uint64_t sample, bool inSubset);
  void hear(std::span<Question> batch, std::uint64_t firstSample);
  Run finish(std::uint64_t samples);

 private:
  struct GiveUp {};

  template <typename NumberOf>
  void judge(std::span<Question> questions, const NumberOf& numberOf);
  void hearHeld();

  std::optional<BackendSession> session_;
  std::optional<OrderTrial> otherOrders_;
  bool isBatched_;
  bool takesSubset_;
  Judge judge_;
  Tally tally_;
  MixUpSearch mixUps_;
  std::size_t number_;
  ReplayObserver* observer_;
  AnswerDigests* digests_;
  std::uint64_t leftOut_ = 0;
  // The questions of a backend that takes larger batches than the replay has, and their sample numbers.
  std::vector<Question> held_;
  std::vector<std::uint64_t> heldSamples_;
  std::size_t heldBytes_ = 0;
};

}  // namespace unwindcheck
