#include "judge/engine.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <thread>

#include "recording/live_answers.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {

Engine::Engine(std::vector<SelectedRecording> recordings, const std::vector<BackendSource>& backends,
               const EngineOptions& options)
    : recordings_(std::move(recordings)), options_(options) {
  std::map<std::string_view, std::vector<const SelectedRecording*>> byArch;
  for (const SelectedRecording& recording : recordings_) byArch[recording.arch->name].push_back(&recording);
  std::set<std::string> able;
  std::set<std::string> idle;
  for (auto& [archName, examples] : byArch) {
    // A shipped one if there is any, so that its baselines are read before the work.
    std::ranges::stable_partition(examples,
                                  [](const auto* example) { return example->origin != Origin::own; });
    for (const BackendSource& backend : backends) {
      const BackendSpec spec = backend(*examples[0]->arch);
      const auto example = std::ranges::find_if(
          examples, [&](const auto* each) { return backendFor(spec, *each).has_value(); });
      if (example == examples.end()) {
        idle.insert(spec.name);
      } else if (enrol(spec, **example)) {
        able.insert(spec.name);
      }
    }
  }
  for (const UnsupportedPair& pair : unsupported_) {
    if (able.contains(pair.backend) || (!able.empty() && !options.needsEveryBackend)) continue;
    throw Error("{} on {} does not support {} ({}), so it has nothing to check; try another --host or --arch",
                pair.backend, pair.host, pair.arch, pair.reason);
  }
  for (const std::string& name : idle) {
    if (able.contains(name) || (!able.empty() && !options.needsEveryBackend)) continue;
    throw Error("{} has nothing to check: {}", name,
                isLiveBackend(name) ? "it answers only in a guest; use --tier system, with cases that it has"
                                    : "only the kernel's own unwinders answer samples of a kernel");
  }
}

bool Engine::enrol(const BackendSpec& spec, const SelectedRecording& example) {
  Run run{.host = spec.host.empty() ? machineHost() : spec.host,
          .isUnusualHost = spec.isUnusualHost,
          .arch = example.arch,
          .origin = example.origin};
  try {
    const Word signatureMask = Recording(example.path).info().signatureMask;
    run.backend = BackendSession(backendFor(spec, example).value_or(spec), *run.arch, signatureMask, {},
                                 options_.backend)
                      .identity();
  } catch (const Unsupported& reason) {
    unsupported_.insert({spec.name, run.host, std::string(run.arch->name), reason.what()});
    return false;
  }
  if (std::ranges::any_of(contestants_,
                          [&](const Contestant& other) { return other.run.key() == run.key(); }))
    throw Error("two backends call themselves {}; check them one at a time", run.backend.name);
  const SubsetFor least = run.backend.pace == Pace::slow ? SubsetFor::slow : SubsetFor::all;
  contestants_.push_back({.spec = spec, .run = run, .takesSubset = options_.subsetFor >= least});
  return true;
}

// The recordings, handed to the threads in order.
class Engine::Work {
 public:
  Work(const Engine& engine, const Progress& progress)
      : engine_(engine), progress_(progress), runs_(engine.contestants_.size()), timeouts_(runs_.size()) {
    for (const SelectedRecording& recording : engine.recordings_) total_ += recording.samples;
  }

  void take() try {
    std::unique_lock lock(mutex_);
    while (next_ < engine_.recordings_.size() && !failure_) {
      const std::size_t recording = next_++;
      std::vector<std::size_t> asked;
      std::vector<Contestant> contestants;
      for (std::size_t i = 0; i < runs_.size(); ++i) {
        const std::optional<BackendSpec> spec = specFor(i, recording);
        if (!spec || hasGivenUp(i, recording)) continue;
        asked.push_back(i);
        Contestant& contestant = contestants.emplace_back(engine_.contestants_[i]);
        contestant.spec = *spec;
        contestant.run = emptyRun(i, recording);
        const bool isCommitted = contestant.run.origin == Origin::committed;
        contestant.inEveryOrder =
            engine_.options_.otherOrders >= (isCommitted ? OtherOrders::committed : OtherOrders::all);
      }
      if (asked.empty()) continue;
      lock.unlock();
      std::vector<Run> runs = replay(
          engine_.recordings_[recording].path, std::move(contestants), engine_.options_.backend,
          [this](std::uint64_t samples) { advance(samples); }, engine_.options_.observe);
      lock.lock();
      for (std::size_t i = 0; i < asked.size(); ++i) {
        if (const std::uint64_t count = runs[i].verdicts[Verdict::timeout])
          timeouts_[asked[i]][recording] = count;
        runs_[asked[i]][recording] = std::move(runs[i]);
      }
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }

  std::vector<Run> finish() {
    if (failure_) std::rethrow_exception(failure_);
    std::vector<Run> all;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      for (std::size_t recording = 0; recording < engine_.recordings_.size(); ++recording) {
        if (!specFor(i, recording)) continue;
        // What a thread did ahead of the decision is dropped, as one thread alone would not have done it.
        all.push_back(hasGivenUp(i, recording) ? emptyRun(i, recording) : std::move(runs_[i].at(recording)));
      }
    }
    std::ranges::sort(all, {}, &Run::key);
    return all;
  }

 private:
  // Nothing if the contestant is not asked about the recording.
  std::optional<BackendSpec> specFor(std::size_t contestant, std::size_t recording) const {
    if (engine_.contestants_[contestant].run.arch != engine_.recordings_[recording].arch) return std::nullopt;
    return backendFor(engine_.contestants_[contestant].spec, engine_.recordings_[recording]);
  }

  bool hasGivenUp(std::size_t contestant, std::size_t recording) const {
    std::uint64_t earlier = 0;
    for (const auto& [other, count] : timeouts_[contestant]) earlier += other < recording ? count : 0;
    return earlier >= kTimeoutLimit;
  }

  Run emptyRun(std::size_t contestant, std::size_t index) const {
    const SelectedRecording& recording = engine_.recordings_[index];
    Run run = engine_.contestants_[contestant].run;
    run.caseName = recording.caseName;
    run.recording = recording.path;
    run.origin = recording.origin;
    run.pinned =
        run.origin == Origin::committed || (run.origin == Origin::own && engine_.options_.pinOwnRecordings);
    run.notChecked = recording.samples;
    return run;
  }

  void advance(std::uint64_t samples) {
    const std::scoped_lock lock(mutex_);
    if (failure_) throw Error("another recording could not be checked");
    progress_(done_ += samples, total_);
  }

  const Engine& engine_;
  const Progress& progress_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
  std::exception_ptr failure_;
  // Both by contestant, then by recording.
  std::vector<std::map<std::size_t, Run>> runs_;
  std::vector<std::map<std::size_t, std::uint64_t>> timeouts_;
};

std::vector<Run> Engine::run(const Progress& progress) const {
  Work work(*this, progress);
  {
    std::vector<std::jthread> threads(std::min<std::size_t>(options_.jobs, recordings_.size()));
    for (std::jthread& thread : threads) thread = std::jthread([&work] { work.take(); });
  }
  return work.finish();
}

}  // namespace unwindcheck
