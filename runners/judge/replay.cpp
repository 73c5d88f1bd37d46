#include "judge/replay.hpp"

#include <algorithm>
#include <list>

#include "judge/examination.hpp"
#include "judge/subset.hpp"

namespace unwindcheck {
namespace {

// Enough to spread the cost of waking a backend, and little enough to stay in the processor's cache.
constexpr std::size_t kBatchSamples = 512;
constexpr std::size_t kBatchBytes = std::size_t{4} << 20;
constexpr std::size_t kLargeBatchesPerRenewal = 8;

bool comparesHosts(std::span<const Contestant> contestants) {
  return std::ranges::any_of(contestants, [](const Contestant& one) { return one.spec.isUnusualHost; });
}

}  // namespace

std::vector<Run> replay(const Path& path, std::vector<Contestant> contestants, BackendOptions options,
                        const std::function<void(std::uint64_t samples)>& advance,
                        const ObserverSource& observe) {
  const Recording recording(path);
  const std::vector<Layout> layouts = recording.loadLayouts();
  Diagnoser diagnoser(recording.arch(), recording.info().signatureMask, layouts);
  FunctionIndex functions(layouts);
  const std::unique_ptr<ReplayObserver> observer = observe ? observe(recording.info(), layouts) : nullptr;
  std::optional<Subset> subset;
  if (std::ranges::any_of(contestants, &Contestant::takesSubset))
    subset.emplace(recording.arch(), layouts, isWrittenInAssembly(contestants.front().run));
  std::vector<AnswerDigests> digests(comparesHosts(contestants) ? contestants.size() : 0);
  options.cpu = recording.info().cpu;
  const Examination::Setting setting{recording, layouts,        options,
                                     functions, observer.get(), diagnoser.walker()};
  std::list<Examination> examinations;
  for (Contestant& contestant : contestants) {
    const std::size_t number = examinations.size();
    examinations.emplace_back(std::move(contestant), setting, number,
                              digests.empty() ? nullptr : &digests[number]);
  }

  EntryReader reader(recording);
  std::vector<Question> batch(kBatchSamples, Question(diagnoser, recording.info()));
  std::uint64_t done = 0;
  std::size_t largeBatches = 0;
  for (const Entry* entry = reader.next(); entry != nullptr;) {
    std::size_t count = 0;
    std::size_t bytes = 0;
    for (; entry != nullptr && count < batch.size() && bytes < kBatchBytes; entry = reader.next()) {
      Question& question = batch[count];
      question.assign(recording.arch(), *entry);
      bytes += bytesOf(*entry);
      const bool inSubset = subset && subset->keeps(question);
      for (Examination& examination : examinations) examination.ask(question, done + count, inSubset);
      ++count;
    }
    for (Examination& examination : examinations) examination.hear(std::span(batch).first(count), done);
    // Or every slot would in time keep room for the largest stack.
    if (bytes >= kBatchBytes && ++largeBatches % kLargeBatchesPerRenewal == 0)
      batch = std::vector(kBatchSamples, Question(diagnoser, recording.info()));
    done += count;
    advance(count);
  }

  std::vector<Run> runs;
  for (Examination& examination : examinations) runs.push_back(examination.finish(done));
  if (!digests.empty()) compareHosts(runs, digests);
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
