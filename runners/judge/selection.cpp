#include "judge/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/shell_words.hpp"
#include "recording/live_answers.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/suggestion.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

Path committedFolder() { return shareDirectory() / "golden/recordings"; }
Path builtFolder(Tier tier) {
  return shareDirectory() / (tier == Tier::full ? "recordings-full" : "recordings");
}

void addFolder(const Path& folder, std::vector<Path>& files) {
  if (!fs::is_directory(folder)) return;
  const auto start = static_cast<std::ptrdiff_t>(files.size());
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".ucr") files.push_back(entry.path());
  }
  std::sort(files.begin() + start, files.end());
}

std::vector<Path> filesOf(const RecordingFilter& filter) {
  std::vector<Path> files;
  const auto addNeededFolder = [&](const Path& folder, std::string_view cure) {
    const std::size_t before = files.size();
    addFolder(folder, files);
    if (files.size() == before) throw Error("{} holds no recording; {}", folder.string(), cure);
  };
  for (const Path& path : filter.paths) {
    if (fs::is_directory(path)) {
      addNeededFolder(path, "name a .ucr file or a folder of them");
    } else {
      files.push_back(path);
    }
  }
  if (!filter.paths.empty()) return files;
  addNeededFolder(committedFolder(), "restore it, or name a recording");
  addFolder(builtFolder(Tier::quick), files);
  if (filter.tier == Tier::full)
    addNeededFolder(builtFolder(Tier::full),
                    "run 'cmake --build build --target recordings-full', or use --tier quick");
  return files;
}

// Tells where a file, given by its canonical path, comes from.
class Origins {
 public:
  Origin of(const Path& file) const {
    if (isInside(file, committed_)) return Origin::committed;
    return isInside(file, quick_) || isInside(file, full_) || isInside(file, system_) ? Origin::built
                                                                                      : Origin::own;
  }

 private:
  static bool isInside(const Path& file, const Path& folder) {
    return file.native().starts_with(folder.native() + '/');
  }

  Path committed_ = fs::weakly_canonical(committedFolder());
  Path quick_ = fs::weakly_canonical(builtFolder(Tier::quick));
  Path full_ = fs::weakly_canonical(builtFolder(Tier::full));
  Path system_ = fs::weakly_canonical(systemFolder());
};

void requireDistinctCases(const std::vector<SelectedRecording>& recordings) {
  std::map<std::pair<const Arch*, std::string_view>, const Path*> seen;
  for (const SelectedRecording& recording : recordings) {
    const auto [other, isNew] = seen.try_emplace({recording.arch, recording.caseName}, &recording.path);
    if (isNew) continue;
    throw Error("{} and {} both hold the case {} for {}; check them one at a time", other->second->string(),
                recording.path.string(), recording.caseName, recording.arch->name);
  }
}

bool hasChoiceOfHosts(std::string_view backend) {
  return std::ranges::any_of(allArchs(),
                             [&](const Arch* arch) { return hostsOf(backend, *arch).size() > 1; });
}

}  // namespace

std::set<std::string> selectHosts(std::span<const std::string> names) {
  std::set<std::string> hosts;
  for (const std::string& name : names) {
    if (name != "all") hosts.emplace(archNamed(name).name);
    for (const Arch* arch : name == "all" ? allArchs() : std::span<const Arch* const>())
      hosts.emplace(arch->name);
  }
  return hosts;
}

void keepMatching(const RecordingFilter& filter, std::vector<SelectedRecording>& recordings) {
  std::set<const Arch*> archs;
  for (const std::string& name : filter.archs) archs.insert(&archNamed(name));
  std::set<const Arch*> usedArchs;
  std::set<std::string> usedGlobs;
  std::set<std::string> cases;
  std::erase_if(recordings, [&](const SelectedRecording& recording) {
    if (!archs.empty() && !archs.contains(recording.arch)) return true;
    // "family/case" stands for all its variants.
    const std::string withoutVariant = recording.caseName.substr(0, recording.caseName.find('@'));
    cases.insert({recording.caseName, withoutVariant});
    bool wanted = filter.caseGlobs.empty();
    for (const std::string& glob : filter.caseGlobs) {
      if (!matchesGlob(glob, recording.caseName) && !matchesGlob(glob, withoutVariant)) continue;
      usedGlobs.insert(glob);
      wanted = true;
    }
    usedArchs.insert(recording.arch);
    return !wanted;
  });
  for (const Arch* arch : archs) {
    if (!usedArchs.contains(arch)) throw Error("--arch {} matches no recording; leave it out", arch->name);
  }
  for (const std::string& glob : filter.caseGlobs) {
    if (!usedGlobs.contains(glob))
      throw Error("--case '{}' matches no recording{}; cases are named FAMILY/CASE, so try '*WORD*'", glob,
                  didYouMean(glob, cases));
  }
}

Path systemFolder() { return shareDirectory() / "recordings-system"; }

std::vector<Path> versionsByUse(const Path& trial) {
  std::vector<Path> versions;
  for (const fs::directory_entry& version : fs::directory_iterator(trial)) {
    // One that is still being made has an extension.
    if (!version.path().has_extension()) versions.push_back(version);
  }
  std::ranges::sort(versions, std::greater(), [](const Path& version) { return last_write_time(version); });
  return versions;
}

std::vector<Path> latestSystemRecordings() {
  std::vector<Path> folders;
  if (!is_directory(systemFolder())) return folders;
  for (const fs::directory_entry& trial : fs::directory_iterator(systemFolder())) {
    if (const std::vector<Path> versions = versionsByUse(trial); !versions.empty())
      folders.push_back(versions[0]);
  }
  return folders;
}

bool hasFullTier() {
  std::vector<Path> files;
  addFolder(builtFolder(Tier::full), files);
  return !files.empty();
}

std::vector<SelectedRecording> selectRecordings(const RecordingFilter& filter) {
  const Origins origins;
  std::set<Path> seen;
  std::vector<SelectedRecording> recordings;
  for (const Path& path : filesOf(filter)) {
    const Recording recording(path);
    const auto [canonical, isNew] = seen.insert(fs::weakly_canonical(path));
    const RecordingInfo& info = recording.info();
    if (isNew)
      recordings.push_back(
          {path, origins.of(*canonical), info.arch, info.name, info.samples, info.tracer == kKernelTracer});
  }
  keepMatching(filter, recordings);
  requireDistinctCases(recordings);
  std::ranges::sort(recordings, [](const SelectedRecording& one, const SelectedRecording& other) {
    return std::tie(other.samples, one.caseName, one.arch->name) <
           std::tie(one.samples, other.caseName, other.arch->name);
  });
  if (recordings.back().samples == 0)
    throw Error("{} holds no sample to check; record it again", recordings.back().path.string());
  return recordings;
}

std::optional<BackendSpec> backendFor(BackendSpec backend, const SelectedRecording& recording) {
  if (!isLiveBackend(backend.name)) return recording.ofKernel ? std::nullopt : std::optional(backend);
  const Path answers = liveAnswersOf(recording.path, backend.name);
  if (!exists(answers)) return std::nullopt;
  if (!backend.command.empty()) backend.command.push_back(answers);
  return backend;
}

std::vector<BackendSource> selectBackends(std::vector<std::string> names,
                                          const std::optional<std::string>& command, Tier tier,
                                          const std::set<std::string>& hosts) {
  if (names.empty() && !command) {
    names = builtInBackends(Tier::quick);
    if (tier != Tier::quick) std::ranges::copy(builtInBackends(tier), std::back_inserter(names));
    if (!hosts.empty()) std::erase_if(names, [](const std::string& name) { return !hasChoiceOfHosts(name); });
  }
  std::vector<BackendSource> backends;
  for (const std::string& name : std::set(names.begin(), names.end())) {
    if (hosts.empty()) backends.emplace_back([name](const Arch& arch) { return builtInBackend(name, arch); });
    for (const std::string& host : hosts)
      backends.emplace_back([name, host](const Arch& arch) { return builtInBackend(name, arch, host); });
  }
  if (command) {
    if (!hosts.empty())
      throw Error("--host is for built-in backends; put the emulator in --backend-command instead");
    const std::vector<std::string> words = splitShellWords(*command);
    if (words.empty()) throw Error("--backend-command is empty; give a program and its arguments");
    backends.emplace_back([words](const Arch&) { return BackendSpec{Path(words[0]).filename(), words}; });
  }
  if (backends.empty()) throw Error("no backend is built; run ci/check, or give --backend-command");
  return backends;
}

}  // namespace unwindcheck
