#include "scoreboard/scores.hpp"

#include "cfi/diagnosis.hpp"

namespace unwindcheck {
namespace {

enum class Tables { right, missing, flawed };

// What the tables are worth for a sample, whoever is asked. Of several right chains, the best counts.
Tables tablesOf(Diagnoser& diagnoser, const Entry& entry) {
  Tables best = Tables::flawed;
  for (const Chain& chain : entry.truth.chains) {
    const Diagnosis& diagnosis = diagnoser.diagnose(entry.layout, entry.sample, chain);
    if (diagnosis.firstLoss(chain) == Cause::unwinder) return Tables::right;
    std::size_t frame = 0;
    while (frame < chain.callers.size() && diagnosis.ofStep(frame) == Cause::unwinder) ++frame;
    if (diagnosis.ofStep(frame) == Cause::tableMissing) best = Tables::missing;
  }
  return best;
}

struct Counts {
  VerdictCounts all;
  VerdictCounts withTables;
  VerdictCounts withoutTables;
};

}  // namespace

void WeighedShare::add(const std::string& family, std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return;
  families_[family].part += part;
  families_[family].whole += whole;
}

std::optional<double> WeighedShare::value() const {
  if (families_.empty()) return std::nullopt;
  double sum = 0;
  for (const auto& [family, fraction] : families_)
    sum += static_cast<double>(fraction.part) / static_cast<double>(fraction.whole);
  return sum / static_cast<double>(families_.size());
}

class Scores::Collector final : public ReplayObserver {
 public:
  Collector(Scores& scores, const RecordingInfo& info, std::span<const Layout> layouts)
      : scores_(scores), diagnoser_(*info.arch, info.signatureMask, layouts) {}

  void hear(std::size_t contestant, const Entry& entry, const Judgement& judgement) override {
    Counts& counts = counts_[contestant];
    ++counts.all[judgement.verdict];
    const Tables tables = tablesOf(diagnoser_, entry);
    if (tables == Tables::right) ++counts.withTables[judgement.verdict];
    if (tables == Tables::missing) ++counts.withoutTables[judgement.verdict];
  }

  void finish(std::span<const Run> runs) override {
    const std::scoped_lock lock(scores_.mutex_);
    for (const auto& [contestant, counts] : counts_) {
      const Run& run = runs[contestant];
      const std::string family = run.caseName.substr(0, run.caseName.find('/'));
      const auto& [all, withTables, withoutTables] = counts;
      Score& score = scores_.scores_[{run.label(), run.arch}];
      score.pcsRight.add(family, withTables.pcsRight(), withTables.total());
      score.exact.add(family, withTables[Verdict::exact], withTables.total());
      score.misleading.add(family, all[Verdict::wrongFrame] + all[Verdict::overrun], all.total());
      score.guessed.add(family, withoutTables.pcsRight(), withoutTables.total());
      score.samples += all.total();
    }
  }

 private:
  Scores& scores_;
  Diagnoser diagnoser_;
  std::map<std::size_t, Counts> counts_;
};

ObserverSource Scores::collector() {
  return [this](const RecordingInfo& info, std::span<const Layout> layouts) {
    return std::make_unique<Collector>(*this, info, layouts);
  };
}

}  // namespace unwindcheck
