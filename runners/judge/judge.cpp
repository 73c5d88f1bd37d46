#include "judge/judge.hpp"

#include <algorithm>
#include <tuple>

namespace unwindcheck {
namespace {

// One answer beside one golden chain.
class Comparison {
 public:
  Comparison(std::size_t chain, RegisterSet reported, Blame& blame, Judgement& result)
      : reported_(reported), blame_(blame), result_(result) {
    result_.verdict = Verdict::exact;
    result_.chain = chain;
    result_.faults.clear();
  }

  void run(const Frame& sampled, const Chain& chain, const Answer& answer) {
    if (answer.outcome != Outcome::answered) {
      const Verdict verdict = answer.outcome == Outcome::crash ? Verdict::crash : Verdict::timeout;
      return add({verdict, blame_.ofStep(result_.chain, 0)});
    }
    const auto depth = static_cast<std::uint32_t>(chain.callers.size() + 1);
    for (std::uint32_t number = 0; number < depth; ++number) {
      if (number == answer.frames.size()) return addBadStep(Verdict::truncated, number);
      const Frame& golden = number == 0 ? sampled : chain.frame(number);
      if (answer.frames[number].pc != golden.pc) return addBadStep(Verdict::wrongFrame, number);
      compareRegisters(number, golden, answer.frames[number]);
    }
    if (answer.frames.size() > depth) addBadStep(Verdict::overrun, depth);
  }

 private:
  void add(const Fault& fault) {
    result_.faults.push_back(fault);
    result_.verdict = std::max(result_.verdict, fault.verdict);
  }

  // Frame 0 needs no table, so nothing excuses it.
  void addBadStep(Verdict verdict, std::uint32_t number) {
    add({verdict, number == 0 ? Cause::unwinder : blame_.ofStep(result_.chain, number - 1), number});
  }

  void compareRegisters(std::uint32_t number, const Frame& golden, const Frame& answered) {
    const unsigned judged = golden.known & reported_;
    unsigned wrong = golden.sp == answered.sp ? 0 : kSpBit;
    if ((judged & ~kSpBit) != 0 && golden.saved != answered.saved) wrong |= differingSaved(golden, answered);
    wrong &= judged & answered.known;

    // A register that was lost further in has its fault already, until the backend finds it again.
    missing_ &= ~answered.known;
    unsigned missing = judged & ~answered.known & ~missing_;
    if (missing != 0 && number > 0) missing &= blame_.recoverable(result_.chain, number);

    addRegisters(Verdict::wrongRegister, number, wrong & ~wrong_);
    addRegisters(Verdict::missingRegister, number, missing);
    wrong_ = wrong | (wrong_ & ~judged);
    missing_ |= missing;
  }

  // One fault for each cause, so that an excused register hides no other.
  void addRegisters(Verdict verdict, std::uint32_t number, unsigned registers) {
    if (registers == 0) return;
    std::array<RegisterSet, kCauseNames.size()> byCause{};
    for (; registers != 0; registers &= registers - 1) {
      const auto bit = static_cast<RegisterSet>(registers & (0 - registers));
      const Cause cause = number == 0 ? Cause::unwinder : blame_.ofRegisters(result_.chain, number, bit);
      byCause[static_cast<std::size_t>(cause)] |= bit;
    }
    for (std::size_t cause = 0; cause < byCause.size(); ++cause) {
      if (byCause[cause] != 0) add({verdict, static_cast<Cause>(cause), number, byCause[cause]});
    }
  }

  RegisterSet reported_;
  Blame& blame_;
  Judgement& result_;
  // The registers that were bad in the frame before.
  unsigned wrong_ = 0;
  unsigned missing_ = 0;
};

// Lower is better. Between equals, tables that lead to one right chain leave the unwinder no excuse.
auto rankOf(const Judgement& judgement) {
  const Fault last = judgement.faults.empty() ? Fault{} : judgement.faults.back();
  return std::tuple(judgement.verdict, ~last.frame, judgement.faults.size(), last.cause);
}

}  // namespace

Judge::Judge(const BackendIdentity& backend)
    : reported_(static_cast<RegisterSet>((backend.reportsSp ? kSpBit : 0) |
                                         (backend.reportsRegisters ? kSpBit - 1 : 0))) {}

Judgement& Judge::judge(const Frame& sampled, const Truth& truth, const Answer& answer, Blame& blame) {
  Comparison(0, reported_, blame, best_).run(sampled, truth.chains[0], answer);
  for (std::size_t chain = 1; chain < truth.chains.size() && best_.verdict != Verdict::exact; ++chain) {
    Comparison(chain, reported_, blame, other_).run(sampled, truth.chains[chain], answer);
    if (rankOf(other_) < rankOf(best_)) std::swap(best_, other_);
  }
  return best_;
}

std::size_t frameLimitFor(const Truth& truth) {
  constexpr std::size_t kSpareFrames = 2;
  std::size_t callers = 0;
  for (const Chain& chain : truth.chains) callers = std::max(callers, chain.callers.size());
  return 1 + callers + kSpareFrames;
}

}  // namespace unwindcheck
