#include "explain/investigation.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "judge/question.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kBatchBytes = std::size_t{1} << 20;
// Each trial costs the unwinder a cold start.
constexpr std::size_t kMaxSpoilerTrials = 8000;
// Each costs a process and a replay.
constexpr std::size_t kMaxReductions = 120;
// `check` shuffles no further than this.
constexpr std::uint64_t kMaxReversed = 512;

BackendOptions onRecordedCpu(BackendOptions options, const Subject& subject) {
  options.cpu = subject.recording().info().cpu;
  return options;
}

class Inquiry {
 public:
  Inquiry(const BackendSpec& backend, const Subject& subject, BackendOptions options)
      : subject_(subject),
        session_(backend, subject.arch(), subject.recording().info().signatureMask, subject.layouts(),
                 onRecordedCpu(options, subject)),
        diagnoser_(subject.arch(), subject.recording().info().signatureMask, subject.layouts()),
        question_(diagnoser_, subject.recording().info()),
        judge_(session_.identity()) {
    question_.assign(subject.arch(), subject.entry());
  }

  const BackendIdentity& identity() const { return session_.identity(); }
  void dropCaches() { session_.dropCaches(); }
  bool hangsTooOften() const { return timeouts_ >= kTimeoutLimit; }

  // Shows the backend another sample, whose answer does not matter.
  void prime(const Entry& entry) {
    add(entry);
    if (session_.queuedBytes() >= kBatchBytes) flush();
  }

  Hearing ask() {
    add(subject_.entry());
    return flush(queued_ - 1);
  }

 private:
  void add(const Entry& entry) {
    session_.add(entry.layout, entry.sample, frameLimitFor(entry.truth));
    ++queued_;
  }

  Hearing flush(std::optional<std::size_t> ofSubject = std::nullopt) {
    Hearing hearing;
    queued_ = 0;
    session_.flush([&](std::size_t index, const Answer& answer) {
      if (index == ofSubject) {
        hearing = {
            answer.outcome,
            {answer.frames.begin(), answer.frames.end()},
            answer.cutOff,
            std::string(answer.detail),
            judge_.judge(question_.sampled(), subject_.entry().truth, answer, question_.seenBy(identity()))};
      } else if (answer.outcome == Outcome::timeout && hangsTooOften()) {
        throw Error("{} hangs on too many samples before sample {}; take an earlier one, or raise --timeout",
                    identity().name, subject_.number());
      }
      if (answer.outcome == Outcome::timeout) ++timeouts_;
    });
    return hearing;
  }

  const Subject& subject_;
  BackendSession session_;
  Diagnoser diagnoser_;
  Question question_;
  Judge judge_;
  std::size_t queued_ = 0;
  std::uint64_t timeouts_ = 0;
};

// Whether one sample's instruction is at or beside a PC of the other's chain. Caches are keyed by address,
// and a return address is looked up one byte early.
bool touches(const Arch& arch, const Entry& sampled, const Entry& other) {
  const auto isBeside = [&](Address pc) { return sampled.sample.registers[arch.pc] - pc + 1 <= 2; };
  return isBeside(other.sample.registers[arch.pc]) ||
         std::ranges::any_of(other.truth.chains[0].callers, isBeside, &Frame::pc);
}

// Asks a new process about `samples` and then about the subject, as `check` would if they were a recording.
Hearing askAfter(const BackendSpec& backend, const Subject& subject, BackendOptions options,
                 std::span<const std::uint64_t> samples) {
  Inquiry inquiry(backend, subject, options);
  subject.forEach(samples, [&](const Entry& entry) { inquiry.prime(entry); });
  return inquiry.ask();
}

// Drops ever smaller stretches of the samples for as long as the faults stay.
Priming reduce(const BackendSpec& backend, const Subject& subject, BackendOptions options, Priming priming) {
  std::vector<std::uint64_t>& samples = priming.samples;
  std::size_t trialsLeft = priming.hearing.outcome == Outcome::timeout ? kTimeoutLimit : kMaxReductions;
  for (std::size_t stretch = std::bit_ceil(samples.size()) / 2; stretch > 0; stretch /= 2) {
    for (std::size_t start = 0; start < samples.size() && samples.size() > 1;) {
      if (trialsLeft-- == 0) return priming;
      std::vector<std::uint64_t> rest(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(start));
      for (std::size_t i = start + stretch; i < samples.size(); ++i) rest.push_back(samples[i]);
      if (askAfter(backend, subject, options, rest).failsLike(priming.hearing)) {
        samples = std::move(rest);
      } else {
        start += stretch;
      }
    }
  }
  return priming;
}

// Looks for one sample, earlier or later, after which the subject does not fail as it does when cold.
std::optional<Priming> findSpoiler(Inquiry& inquiry, const Subject& subject, const Hearing& cold) {
  const Arch& arch = subject.arch();
  std::set<std::tuple<std::size_t, Address, std::size_t>> tried;
  for (const bool likelyOnly : {true, false}) {
    EntryReader reader(subject.recording());
    for (std::uint64_t number = 0; const Entry* entry = reader.next(); ++number) {
      if (tried.size() == kMaxSpoilerTrials || inquiry.hangsTooOften()) return std::nullopt;
      if (number == subject.number()) continue;
      if (likelyOnly && !touches(arch, *entry, subject.entry()) && !touches(arch, subject.entry(), *entry))
        continue;
      // In a small recording there is time for every sample.
      const std::size_t context = subject.recording().info().samples <= kMaxSpoilerTrials
                                      ? number
                                      : entry->truth.chains[0].callers.size();
      if (!tried.emplace(entry->layout, entry->sample.registers[arch.pc], context).second) continue;
      inquiry.dropCaches();
      inquiry.prime(*entry);
      Hearing hearing = inquiry.ask();
      if (!hearing.failsLike(cold)) return Priming{{number}, std::move(hearing)};
    }
  }
  return std::nullopt;
}

// Tries the samples that follow the subject, last first.
std::optional<Priming> findSpoilers(const BackendSpec& backend, const Subject& subject,
                                    BackendOptions options, const Hearing& cold) {
  std::vector<std::uint64_t> later(
      std::min(kMaxReversed, subject.recording().info().samples - subject.number() - 1));
  std::iota(later.rbegin(), later.rend(), subject.number() + 1);
  Hearing hearing = askAfter(backend, subject, options, later);
  if (hearing.failsLike(cold)) return std::nullopt;
  return reduce(backend, subject, options, {std::move(later), std::move(hearing)});
}

}  // namespace

Subject::Subject(const Path& path, std::uint64_t number)
    : recording_(path), layouts_(recording_.loadLayouts()), number_(number) {
  EntryReader reader(recording_);
  const Entry* entry = reader.next();
  for (std::uint64_t skipped = 0; entry != nullptr && skipped < number; ++skipped) entry = reader.next();
  if (entry == nullptr) {
    throw Error("there is no sample {}: {} has {}, counted from 0", number, path.string(),
                recording_.info().samples);
  }
  entry_ = *entry;
}

void Subject::forEach(std::span<const std::uint64_t> numbers,
                      const std::function<void(const Entry&)>& visit) const {
  if (numbers.size() > 1 && numbers.front() > numbers.back()) {
    std::vector<Entry> entries;
    forEach(std::vector(numbers.rbegin(), numbers.rend()),
            [&](const Entry& entry) { entries.push_back(entry); });
    std::for_each(entries.rbegin(), entries.rend(), visit);
    return;
  }
  EntryReader reader(recording_);
  std::uint64_t next = 0;
  for (const std::uint64_t number : numbers) {
    while (next++ < number) reader.next();
    visit(*reader.next());
  }
}

std::vector<Frame> Subject::goldenFrames(std::size_t chain) const {
  std::vector<Frame> frames{frameOf(arch(), entry_.sample.registers)};
  frames[0].kind = FrameKind::interrupted;
  const std::vector<Frame>& callers = entry_.truth.chains[chain].callers;
  frames.insert(frames.end(), callers.rbegin(), callers.rend());
  return frames;
}

Investigation investigate(const BackendSpec& backend, const Subject& subject, BackendOptions options,
                          bool suspectOrder) {
  Inquiry fresh(backend, subject, options);
  std::vector<std::uint64_t> earlier(subject.number());
  std::iota(earlier.begin(), earlier.end(), 0);
  Investigation result{fresh.identity(), askAfter(backend, subject, options, earlier), fresh.ask()};
  if (result.cold.failsLike(result.inOrder)) {
    if (suspectOrder) result.priming = findSpoiler(fresh, subject, result.cold);
    if (suspectOrder && !result.priming)
      result.priming = findSpoilers(backend, subject, options, result.cold);
  } else if (!earlier.empty()) {
    result.priming = reduce(backend, subject, options, {std::move(earlier), result.inOrder});
  }
  return result;
}

}  // namespace unwindcheck
