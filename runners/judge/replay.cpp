#include "judge/replay.hpp"

#include <list>

#include "judge/order_trial.hpp"
#include "judge/tally.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {
namespace {

// Enough to spread the cost of waking a backend, and little enough to stay in the processor's cache.
constexpr std::size_t kBatchSamples = 512;
constexpr std::size_t kBatchBytes = std::size_t{4} << 20;
constexpr std::size_t kLargeBatchesPerRenewal = 8;

std::size_t bytesOf(const Entry& entry) {
  std::size_t bytes = 0;
  for (const Region& region : entry.sample.regions) bytes += region.bytes.size();
  for (const Chain& chain : entry.truth.chains) bytes += chain.callers.size() * sizeof(Frame);
  return bytes;
}

// One backend's way through the recording.
class Examination {
 public:
  Examination(Contestant contestant, const Recording& recording, std::span<const Layout> layouts,
              BackendOptions options, FunctionIndex& functions, std::size_t number, ReplayObserver* observer)
      : session_(std::in_place, contestant.spec, recording.arch(), recording.info().signatureMask, layouts,
                 options),
        judge_(contestant.run.backend),
        tally_(std::move(contestant.run), functions),
        number_(number),
        observer_(observer) {
    if (contestant.inEveryOrder) {
      otherOrders_.emplace(contestant.spec, recording.arch(), recording.info().signatureMask, layouts,
                           options);
    }
  }

  void ask(const Entry& entry, std::size_t frameLimit) {
    if (session_) session_->add(entry.layout, entry.sample, frameLimit);
  }

  void hear(std::span<Question> batch, std::uint64_t firstSample) try {
    if (!session_) return;
    if (otherOrders_) otherOrders_->ask(batch);
    session_->flush([&](std::size_t index, const Answer& answer) {
      Question& question = batch[index];
      const Entry& entry = question.entry();
      Judgement& judgement = judge_.judge(question.sampled(), entry.truth, answer, question);
      const std::string orderDetail = otherOrders_ ? otherOrders_->compare(index, judgement) : std::string();
      tally_.add(firstSample + index, entry, judgement, answer.detail, orderDetail);
      if (observer_ != nullptr) observer_->hear(number_, entry, judgement);
      if (tally_.verdicts()[Verdict::timeout] == kTimeoutLimit) throw GiveUp();
    });
  } catch (const GiveUp&) {
    session_.reset();
  }

  Run finish(std::uint64_t samples) {
    Run run = std::move(tally_).finish();
    run.notChecked = samples - run.verdicts.total();
    return run;
  }

 private:
  struct GiveUp {};

  std::optional<BackendSession> session_;
  std::optional<OrderTrial> otherOrders_;
  Judge judge_;
  Tally tally_;
  std::size_t number_;
  ReplayObserver* observer_;
};

}  // namespace

std::vector<Run> replay(const Path& path, std::vector<Contestant> contestants, BackendOptions options,
                        const std::function<void(std::uint64_t samples)>& advance,
                        const ObserverSource& observe) {
  const Recording recording(path);
  const std::vector<Layout> layouts = recording.loadLayouts();
  Diagnoser diagnoser(recording.arch(), recording.info().signatureMask, layouts);
  FunctionIndex functions(layouts);
  const std::unique_ptr<ReplayObserver> observer = observe ? observe(recording.arch(), layouts) : nullptr;
  std::list<Examination> examinations;
  for (Contestant& contestant : contestants) {
    examinations.emplace_back(std::move(contestant), recording, layouts, options, functions,
                              examinations.size(), observer.get());
  }

  EntryReader reader(recording);
  std::vector<Question> batch(kBatchSamples, Question(diagnoser));
  std::uint64_t done = 0;
  std::size_t largeBatches = 0;
  for (const Entry* entry = reader.next(); entry != nullptr;) {
    std::size_t count = 0;
    std::size_t bytes = 0;
    for (; entry != nullptr && count < batch.size() && bytes < kBatchBytes; entry = reader.next()) {
      batch[count++].assign(recording.arch(), *entry);
      bytes += bytesOf(*entry);
      const std::size_t frameLimit = frameLimitFor(entry->truth);
      for (Examination& examination : examinations) examination.ask(*entry, frameLimit);
    }
    for (Examination& examination : examinations) examination.hear(std::span(batch).first(count), done);
    // Or every slot would in time keep room for the largest stack.
    if (bytes >= kBatchBytes && ++largeBatches % kLargeBatchesPerRenewal == 0)
      batch = std::vector(kBatchSamples, Question(diagnoser));
    done += count;
    advance(count);
  }

  std::vector<Run> runs;
  for (Examination& examination : examinations) runs.push_back(examination.finish(done));
  if (observer) observer->finish(runs);
  return runs;
}

std::vector<std::string> functionsThatRan(const Path& path) {
  const Recording recording(path);
  const std::vector<Layout> layouts = recording.loadLayouts();
  FunctionIndex functions(layouts);
  EntryReader reader(recording);
  while (const Entry* entry = reader.next()) {
    for (std::size_t chain = 0; chain < entry->truth.chains.size(); ++chain) {
      for (std::size_t frame = 0; frame <= entry->truth.chains[chain].callers.size(); ++frame)
        functions.find(recording.arch(), *entry, chain, frame);
    }
  }
  return functions.names();
}

}  // namespace unwindcheck
