#include "judge/examination.hpp"

namespace unwindcheck {
namespace {

// Enough to spread the cost of starting a program.
constexpr std::size_t kHeldSamples = 8192;
constexpr std::size_t kHeldBytes = std::size_t{48} << 20;

}  // namespace

std::size_t bytesOf(const Entry& entry) {
  std::size_t bytes = 0;
  for (const Region& region : entry.sample.regions) bytes += region.bytes.size();
  for (const Chain& chain : entry.truth.chains) bytes += chain.callers.size() * sizeof(Frame);
  return bytes;
}

Examination::Examination(Contestant contestant, const Setting& setting, std::size_t number,
                         AnswerDigests* digests)
    : session_(std::in_place, contestant.spec, setting.recording.arch(),
               setting.recording.info().signatureMask, setting.layouts, setting.options),
      isBatched_(contestant.run.backend.pace != Pace::quick || contestant.takesSubset),
      takesSubset_(contestant.takesSubset),
      judge_(contestant.run.backend),
      tally_(std::move(contestant.run), setting.functions, setting.recording.info(), setting.layouts),
      mixUps_(setting.recording, setting.layouts, setting.walker),
      number_(number),
      observer_(setting.observer),
      digests_(digests) {
  if (contestant.inEveryOrder && !isBatched_) {
    otherOrders_.emplace(contestant.spec, setting.recording.arch(), setting.recording.info().signatureMask,
                         setting.layouts, setting.options);
  }
}

void Examination::ask(const Question& question, std::uint64_t sample, bool inSubset) {
  if (takesSubset_ && !inSubset) {
    ++leftOut_;
    return;
  }
  if (!session_) return;
  const Entry& entry = question.entry();
  session_->add(entry.layout, entry.sample, frameLimitFor(entry.truth));
  if (!isBatched_) return;
  held_.push_back(question);
  heldSamples_.push_back(sample);
  heldBytes_ += bytesOf(entry);
}

template <typename NumberOf>
void Examination::judge(std::span<Question> questions, const NumberOf& numberOf) try {
  if (!session_) return;
  if (otherOrders_) otherOrders_->ask(questions);
  session_->flush([&](std::size_t index, const Answer& answer) {
    Question& question = questions[index];
    const Entry& entry = question.entry();
    Judgement& judgement =
        judge_.judge(question.sampled(), entry.truth, answer, question.seenBy(session_->identity()));
    const std::string orderDetail = otherOrders_ ? otherOrders_->compare(index, judgement) : std::string();
    tally_.add(numberOf(index), entry, judgement, answer.detail, orderDetail);
    mixUps_.hear(numberOf(index), entry, answer, judgement);
    if (digests_ != nullptr) digests_->add(numberOf(index), answer);
    if (observer_ != nullptr) observer_->hear(number_, entry, judgement);
    if (tally_.verdicts()[Verdict::timeout] == kTimeoutLimit) throw GiveUp();
  });
} catch (const GiveUp&) {
  session_.reset();
}

void Examination::hearHeld() {
  judge(held_, [&](std::size_t index) { return heldSamples_[index]; });
  held_.clear();
  heldSamples_.clear();
  heldBytes_ = 0;
}

void Examination::hear(std::span<Question> batch, std::uint64_t firstSample) {
  if (!isBatched_) {
    judge(batch, [&](std::size_t index) { return firstSample + index; });
  } else if (held_.size() >= kHeldSamples || heldBytes_ >= kHeldBytes) {
    hearHeld();
  }
}

Run Examination::finish(std::uint64_t samples) {
  if (!held_.empty()) hearHeld();
  Run run = std::move(tally_).finish();
  mixUps_.conclude(run.findings);
  run.outsideSubset = leftOut_;
  run.notChecked = samples - leftOut_ - run.verdicts.total();
  return run;
}

}  // namespace unwindcheck
