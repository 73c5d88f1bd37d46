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

  bool takesEveryCase() const { return paths.empty() && caseGlobs.empty() && tier != Tier::system; }
};

struct SelectedRecording {
  Path path;
  Origin origin = Origin::own;
  const Arch* arch = nullptr;
  std::string caseName;
  std::uint64_t samples = 0;
  // Its samples are of a kernel, which only that kernel's own unwinder has answered.
  bool ofKernel = false;
};

// Whether the build has made the recordings that only the full tier has.
bool hasFullTier();

// Has a folder for each trial of the system tier, and in it one for each version of its recordings.
Path systemFolder();
// Those of a trial, the one that was last used first.
std::vector<Path> versionsByUse(const Path& trial);
// What the last checks of the system tier used: one folder for each trial.
std::vector<Path> latestSystemRecordings();

// Drops those of other architectures and cases. Throws if a part of the filter matches nothing.
void keepMatching(const RecordingFilter& filter, std::vector<SelectedRecording>& recordings);

// Largest first. Throws if a part of the filter matches nothing.
std::vector<SelectedRecording> selectRecordings(const RecordingFilter& filter);

// A backend, for whichever architecture a recording has.
using BackendSource = std::function<BackendSpec(const Arch&)>;

// How `backend` runs for this recording; nothing if it has no answers to it.
std::optional<BackendSpec> backendFor(BackendSpec backend, const SelectedRecording& recording);

// The named ones and `command`, which is split into words as a shell would. With neither, those of the tier.
// Each built-in one comes once for each of `hosts`, or else on its usual host.
std::vector<BackendSource> selectBackends(std::vector<std::string> names,
                                          const std::optional<std::string>& command, Tier tier = Tier::quick,
                                          const std::set<std::string>& hosts = {});

// The architectures that --host names, where "all" is each of them.
std::set<std::string> selectHosts(std::span<const std::string> names);

}  // namespace unwindcheck
