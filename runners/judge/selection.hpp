// Which recordings and backends a check takes.
#pragma once

#include "backends/built_in.hpp"
#include "judge/results.hpp"

namespace unwindcheck {


struct RecordingFilter {
  // Files, and folders of them. None means those of the tier.
  std::vector<Path> paths;
  Tier tier = Tier::quick;
  // None means all.
  std::vector<std::string> archs;
  std::vector<std::string> caseGlobs;

  bool takesEveryCase() const { return paths.empty() && caseGlobs.empty(); }
};

struct SelectedRecording {
  Path path;
  Origin origin = Origin::own;
  const Arch* arch = nullptr;
  std::string caseName;
  std::uint64_t samples = 0;
};

// Whether the build has made the recordings that only the full tier has.
bool hasFullTier();

// Largest first. Throws if a part of the filter matches nothing.
std::vector<SelectedRecording> selectRecordings(const RecordingFilter& filter);

// A backend, for whichever architecture a recording has.
using BackendSource = std::function<BackendSpec(const Arch&)>;

// The named ones and `command`, which is split into words as a shell would. With neither, those of the tier.
// Each built-in one comes once for each of `hosts`, or else on its usual host.
std::vector<BackendSource> selectBackends(std::vector<std::string> names,
                                          const std::optional<std::string>& command, Tier tier = Tier::quick,
                                          const std::set<std::string>& hosts = {});

// The architectures that --host names, where "all" is each of them.
std::set<std::string> selectHosts(std::span<const std::string> names);

}  // namespace unwindcheck
