#include "scoreboard/frame_time.hpp"

#include "judge/judge.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kSamples = 8192;
constexpr std::size_t kSamplesIfSlow = 512;
// The first warms the caches; of the others the quickest counts.
constexpr int kRounds = 3;

}  // namespace

std::optional<std::chrono::nanoseconds> timePerFrame(const BackendSpec& backend, const Path& path,
                                                     BackendOptions options) {
  const Recording recording(path);
  const std::vector<Layout> layouts = recording.loadLayouts();
  BackendSession session(backend, recording.arch(), recording.info().signatureMask, layouts, options);

  // Of one layout, since a change of it empties the caches.
  std::vector<Entry> entries;
  const std::size_t wanted = session.identity().pace == Pace::slow ? kSamplesIfSlow : kSamples;
  for (EntryReader reader(recording);
       const Entry* entry = entries.size() < wanted ? reader.next() : nullptr;) {
    if (entry->layout == layouts.size() - 1) entries.push_back(*entry);
  }

  std::optional<std::chrono::nanoseconds> best;
  for (int round = 0; round < kRounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (const Entry& entry : entries) session.add(entry.layout, entry.sample, frameLimitFor(entry.truth));
    std::int64_t frames = 0;
    session.flush([&](std::size_t, const Answer& answer) { frames += std::ssize(answer.frames); });
    if (round == 0 || frames == 0) continue;
    const std::chrono::nanoseconds time = (std::chrono::steady_clock::now() - start) / frames;
    best = std::min(best.value_or(time), time);
  }
  return best;
}

}  // namespace unwindcheck
