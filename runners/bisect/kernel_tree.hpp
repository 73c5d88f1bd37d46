// A tree of Linux under bisection. Each revision has recordings of its own, made by booting it.
#pragma once

#include "bisect/builder.hpp"
#include "judge/engine.hpp"
#include "system/tier.hpp"

namespace unwindcheck {

class KernelTree {
 public:
  // `tree` is where the revisions are checked out.
  KernelTree(const Recipe& recipe, const Path& tree, RecordingFilter filter, unsigned jobs);

  // From now on only the backend and the cases of `id`, which may be a pattern.
  void narrowTo(const FindingId& id);
  // Builds and boots the revision that is checked out. Throws TreeDoesNotBuild.
  Engine engine(const EngineOptions& options) const;

 private:
  std::string buildCommand_;
  Path tree_;
  SystemRequest request_;
  std::vector<Trial> trials_ = allTrials();
  std::optional<FindingId> place_;
};

// Two kernels share no sample, so their findings can only be compared by name. This gives the findings of
// each function one sample, the same in every run.
void blurSamples(std::vector<Run>& runs);

// Drops the cases that only one of two kernels could run.
void keepCommonRuns(std::vector<Run>& one, std::vector<Run>& other);

}  // namespace unwindcheck
