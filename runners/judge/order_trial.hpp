// Unwinders have caches. This asks the same questions again in other orders, to see whether that matters.
#pragma once

#include <random>
#include <unordered_set>

#include "judge/question.hpp"

namespace unwindcheck {

class OrderTrial {
 public:
  // A process of its own, so that the answers in recorded order do not depend on this trial.
  OrderTrial(BackendSpec spec, const Arch& arch, Word signatureMask, std::span<const Layout> layouts,
             BackendOptions options);

  // Asks about all of the batch in shuffled order, and about each new instruction with a cold cache.
  void ask(std::span<Question> batch);

  // If another order gave a result that differs from `inOrder`, adds that fault to it and says what it was.
  std::string compare(std::size_t indexInBatch, Judgement& inOrder) const;

 private:
  enum class Order { shuffled, cold };
  struct Result {
    bool asked = false;
    Judgement judgement;
  };

  void askInOrder(Order order, std::span<Question> batch);

  BackendSession session_;
  Judge judge_;
  // Baselines pin what this order shows, so it must stay the same: the standard fixes this generator's
  // numbers.
  std::mt19937 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  std::unordered_set<Address> seen_;
  std::uint64_t timeouts_ = 0;
  std::vector<std::size_t> indices_;
  // By order, then by index in the batch.
  std::array<std::vector<Result>, 2> results_;
};

}  // namespace unwindcheck
