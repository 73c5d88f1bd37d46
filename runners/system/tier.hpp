// Makes the recordings of `--tier system`. docs/system.md is the manual.
#pragma once

#include "judge/selection.hpp"
#include "system/trial.hpp"

namespace unwindcheck {

struct SystemRequest {
  // Of the tier `system`.
  RecordingFilter filter;
  // Instead of the distribution's kernels.
  std::optional<Path> kernel;
  // The names of those that will be asked; none for all.
  std::vector<std::string> backends;
  unsigned jobs = 1;
  // Gets the selected cases that their kernel cannot run.
  std::set<CaseNotRun>* notRun = nullptr;
};

// Runs the trials that the request needs, and returns what it selects of their recordings.
std::vector<SelectedRecording> recordSystemTier(const SystemRequest& request,
                                                std::vector<Trial> trials = allTrials());

}  // namespace unwindcheck
