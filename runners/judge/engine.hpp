// Runs every backend on every recording. The results do not depend on the number of jobs.
#pragma once

#include "judge/replay.hpp"

namespace unwindcheck {

// Which recordings are put to backends in cold and shuffled order too.
enum class OtherOrders { none, committed, all };
// Which backends get only the samples that judge/subset.hpp keeps.
enum class SubsetFor { none, slow, all };

struct EngineOptions {
  unsigned jobs = 1;
  BackendOptions backend;
  // List every failing sample of a user's recording too. Only a baseline needs that.
  bool pinOwnRecordings = false;
  OtherOrders otherOrders = OtherOrders::committed;
  SubsetFor subsetFor = SubsetFor::slow;
  // The user named the backends, so one that supports none of the recordings is an error.
  bool needsEveryBackend = false;
  // Makes an observer for each recording, in any thread.
  ObserverSource observe;
};

class Engine {
 public:
  // Starts each backend once for each architecture, so that one which cannot run fails before the work.
  Engine(std::vector<SelectedRecording> recordings, const std::vector<BackendSource>& backends,
         const EngineOptions& options);

  // Each backend on each architecture, with no case yet.
  const std::vector<Contestant>& contestants() const { return contestants_; }

  const std::set<UnsupportedPair>& unsupported() const { return unsupported_; }

  // `progress` is called by one thread at a time, with numbers of samples.
  using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;
  std::vector<Run> run(const Progress& progress) const;

  // Checks only these of its recordings. The contestants stay.
  void narrowTo(std::vector<SelectedRecording> recordings) { recordings_ = std::move(recordings); }

 private:
  class Work;

  // False if the backend does not support the example's architecture.
  bool enrol(const BackendSpec& spec, const SelectedRecording& example);

  std::vector<SelectedRecording> recordings_;
  EngineOptions options_;
  std::vector<Contestant> contestants_;
  std::set<UnsupportedPair> unsupported_;
};

}  // namespace unwindcheck
