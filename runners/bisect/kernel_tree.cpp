#include "bisect/kernel_tree.hpp"

#include <algorithm>

namespace unwindcheck {

KernelTree::KernelTree(const Recipe& recipe, const Path& tree, RecordingFilter filter, unsigned jobs)
    : buildCommand_(recipe.buildCommand.value_or("")),
      tree_(tree),
      request_{.filter = std::move(filter), .kernel = tree / recipe.kernel.value_or(""), .jobs = jobs} {
  if (recipe.backend) request_.backends = {*recipe.backend};
}

void KernelTree::narrowTo(const FindingId& id) {
  place_ = id;
  request_.backends = {unescape(id.backend)};
  // The filter has had its say, and some part of it may match nothing now.
  request_.filter = {.tier = Tier::system};
  std::erase_if(trials_, [&](const Trial& trial) {
    return std::ranges::none_of(trial.cases,
                                [&](const TrialCase& each) { return isWhere(each.arch, each.name, id); });
  });
  if (trials_.empty()) throw Error("the system tier does not have the case of {}", id.text());
}

Engine KernelTree::engine(const EngineOptions& options) const {
  const std::vector<BackendSource> backends = selectBackends(request_.backends, std::nullopt, Tier::system);
  runBuildCommand(buildCommand_, tree_);
  try {
    std::vector<SelectedRecording> recordings = recordSystemTier(request_, trials_);
    std::erase_if(recordings, [&](const SelectedRecording& each) {
      return place_ && !isWhere(each.arch, each.caseName, *place_);
    });
    if (recordings.empty()) throw Error("it cannot run the case");
    return {std::move(recordings), backends, options};
  } catch (const Error& error) {
    // Without the console of a guest.
    const std::string_view why = error.what();
    throw TreeDoesNotBuild("{}", why.substr(0, why.find('\n')));
  }
}

void blurSamples(std::vector<Run>& runs) {
  for (Run& run : runs) {
    for (Finding& finding : run.findings) {
      const std::uint64_t sample = std::hash<std::string>()(finding.id.function) >> 1;
      finding.failures.clear();
      finding.failures[{}].add(sample, sample);
    }
  }
}

void keepCommonRuns(std::vector<Run>& one, std::vector<Run>& other) {
  const auto keepThoseOf = [](std::vector<Run>& runs, const std::vector<Run>& others) {
    std::erase_if(runs,
                  [&](const Run& run) { return std::ranges::count(others, run.key(), &Run::key) == 0; });
  };
  keepThoseOf(one, other);
  keepThoseOf(other, one);
}

}  // namespace unwindcheck
