#include "judge/order_trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace unwindcheck {
namespace {

struct GiveUp {};

std::uint32_t firstDifferingFrame(const std::vector<Fault>& one, const std::vector<Fault>& other) {
  const auto [inOne, inOther] = std::ranges::mismatch(one, other);
  constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();
  return std::min(inOne == one.end() ? kNone : inOne->frame, inOther == other.end() ? kNone : inOther->frame);
}

}  // namespace

OrderTrial::OrderTrial(BackendSpec spec, const Arch& arch, Word signatureMask,
                       std::span<const Layout> layouts, BackendOptions options)
    : session_(std::move(spec), arch, signatureMask, layouts, options), judge_(session_.identity()) {}

void OrderTrial::ask(std::span<Question> batch) try {
  for (std::vector<Result>& results : results_) {
    results.resize(batch.size());
    for (Result& result : results) result.asked = false;
  }
  if (timeouts_ == kTimeoutLimit) return;

  // Not std::shuffle, whose result differs between standard libraries.
  indices_.resize(batch.size());
  std::iota(indices_.begin(), indices_.end(), 0);
  for (std::size_t left = indices_.size(); left > 1; --left)
    std::swap(indices_[left - 1], indices_[random_() % left]);
  askInOrder(Order::shuffled, batch);

  // Starting cold costs an unwinder as much as many samples.
  std::erase_if(indices_, [&](std::size_t index) { return !seen_.insert(batch[index].sampled().pc).second; });
  askInOrder(Order::cold, batch);
} catch (const GiveUp&) {
  // The timeouts so far are findings already, in this order or in the recorded one.
  return;
}

void OrderTrial::askInOrder(Order order, std::span<Question> batch) {
  for (const std::size_t index : indices_) {
    const Entry& entry = batch[index].entry();
    if (order == Order::cold) session_.dropCaches();
    session_.add(entry.layout, entry.sample, frameLimitFor(entry.truth));
  }
  session_.flush([&](std::size_t position, const Answer& answer) {
    Question& question = batch[indices_[position]];
    Result& result = results_[static_cast<std::size_t>(order)][indices_[position]];
    result.asked = true;
    result.judgement = judge_.judge(question.sampled(), question.entry().truth, answer,
                                    question.seenBy(session_.identity()));
    if (answer.outcome == Outcome::timeout && ++timeouts_ == kTimeoutLimit) throw GiveUp();
  });
}

std::string OrderTrial::compare(std::size_t indexInBatch, Judgement& inOrder) const {
  for (const Order order : {Order::cold, Order::shuffled}) {
    const auto& [asked, other] = results_[static_cast<std::size_t>(order)][indexInBatch];
    if (!asked || other.faults == inOrder.faults) continue;
    std::string detail =
        fmt::format("{} in recorded order, {} {}", nameOf(inOrder.verdict), nameOf(other.verdict),
                    order == Order::cold ? "with a cold cache" : "when shuffled");
    // Where several chains are right, the other result may be about a longer one.
    const std::uint32_t frame =
        other.chain == inOrder.chain ? firstDifferingFrame(inOrder.faults, other.faults) : 1;
    inOrder.faults.push_back({Verdict::orderDependent, Cause::unwinder, frame});
    inOrder.verdict = std::max(inOrder.verdict, Verdict::orderDependent);
    return detail;
  }
  return {};
}

}  // namespace unwindcheck
