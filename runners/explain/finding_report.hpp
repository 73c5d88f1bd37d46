// From a finding's id to all that `explain` prints.
#pragma once

#include "judge/selection.hpp"

namespace unwindcheck {

struct FindingQuery {
  FindingId id;
  SelectedRecording recording;
  BackendSpec backend;
  BackendOptions options;
  // By default the first that fails, or the first that is worse than the baseline.
  std::optional<std::uint64_t> sample;
  std::optional<Path> baseline;
  // Where to write a recording of this fault alone.
  std::optional<Path> excerpt;

  // The options that chose the backend, for the commands that are printed.
  std::vector<std::string> backendWords;
  bool isBuiltIn = false;
};

// Looks in `paths`; with none, in the shipped corpus.
SelectedRecording recordingOf(const FindingId& id, const std::vector<Path>& paths);

std::string reportFinding(const FindingQuery& query);

}  // namespace unwindcheck
