#include "judge/baseline_store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

Path partFor(Path whole, const Arch& arch) {
  return whole.replace_extension(fmt::format("{}.toml", arch.name));
}

// Every architecture that has no file yet gets one: without it, it would have no baseline.
std::vector<Path> writeByArch(const Path& path, const Baseline& whole) {
  std::vector<Path> written;
  for (const Arch* arch : allArchs()) {
    if (fs::exists(partFor(path, *arch))) continue;
    Baseline part = whole;
    for (ReasonGroup& group : part.groups)
      std::erase_if(group.entries, [&](const BaselineEntry& entry) { return entry.id.arch != arch; });
    writeFileAtomically(written.emplace_back(partFor(path, *arch)), asBytes(formatBaseline(part)));
  }
  fs::remove(path);
  return written;
}

bool isPart(const Path& path, const Arch& arch) {
  return path.stem().extension() == fmt::format(".{}", arch.name);
}

}  // namespace

Path shippedBaselineFolder() { return fs::weakly_canonical(shareDirectory() / "golden/baselines"); }

BaselineStore::BaselineStore(std::optional<Path> file, Path folder, bool willUpdate)
    : file_(std::move(file)), folder_(std::move(folder)), willUpdate_(willUpdate) {
  if (file_ && !load(*file_) && !willUpdate_)
    throw Error("the baseline {} does not exist; add --update-baseline to create it", file_->string());
}

std::optional<Baseline>& BaselineStore::load(const Path& path) {
  const auto [loaded, isNew] = baselines_.try_emplace(path);
  if (isNew && willUpdate_) requireWritable(path);
  if (isNew && fs::exists(path)) loaded->second = parseBaseline(readFile(path), path);
  return loaded->second;
}

Path BaselineStore::pathFor(const Run& run) const {
  if (file_) return *file_;
  // The shipped baselines say nothing about a user's program, and their patterns would excuse its faults.
  if (run.origin == Origin::own) return {};
  // A backend chooses its own name and version, and they must not lead out of the folder.
  std::string name = escapeName(run.backend.name + '-' + run.backend.version);
  std::ranges::replace(name, '/', '_');
  const Path whole = folder_ / (name + ".toml");
  return fs::exists(partFor(whole, *run.arch)) ? partFor(whole, *run.arch) : whole;
}

void BaselineStore::prepare(const Run& run) {
  if (willUpdate_ && !file_) fs::create_directories(folder_);
  load(pathFor(run));
}

std::string BaselineStore::contents() const {
  std::set<std::string> lines;
  for (const auto& [path, baseline] : baselines_) {
    if (!baseline) continue;
    lines.insert(file_ ? "" : path.filename().string());
    lines.insert(baseline->recordings.begin(), baseline->recordings.end());
    for (const ReasonGroup& group : baseline->groups) {
      for (const BaselineEntry& entry : group.entries) lines.insert(entry.text() + ' ' + group.reason);
    }
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::map<Path, std::vector<Run*>> BaselineStore::byPath(std::vector<Run>& runs) const {
  std::map<Path, std::vector<Run*>> groups;
  std::vector<Run*>* group = nullptr;
  for (Run& run : runs) {
    if (group == nullptr || group->back()->arch != run.arch || group->back()->origin != run.origin ||
        group->back()->backend.name != run.backend.name)
      group = &groups[pathFor(run)];
    group->push_back(&run);
  }
  return groups;
}

Results BaselineStore::gate(std::vector<Run> runs, const Scope& scope) {
  Results results{std::move(runs)};
  for (const auto& [path, group] : byPath(results.runs)) {
    if (const std::optional<Baseline>& baseline = load(path)) {
      std::ranges::move(unwindcheck::gate(group, *baseline, scope), std::back_inserter(results.fixed));
    } else {
      for (Run* run : group) gateWithoutBaseline(*run);
      results.withoutBaseline.push_back(group.front()->backend);
    }
  }
  results.putInOrder();
  return results;
}

std::vector<Path> BaselineStore::update(std::vector<Run>& runs, const Scope& scope,
                                        const std::string& reason) {
  for (const Run& run : runs) {
    if (run.notChecked == 0) continue;
    throw Error(
        "the baseline was left as it is: {} hung too often on {} to be checked in full; mend that, or raise "
        "--timeout",
        run.backend.name, run.arch->name);
  }
  std::vector<Path> written;
  for (const auto& [path, group] : byPath(runs)) {
    std::optional<Baseline>& baseline = load(path);
    const std::string before = baseline ? formatBaseline(*baseline) : "";
    unwindcheck::update(baseline ? *baseline : baseline.emplace(), group, scope, reason);
    const std::string after = formatBaseline(*baseline);
    if (after == before) continue;
    if (!file_ && after.size() > kMaxBaselineBytes && !isPart(path, *group.front()->arch)) {
      std::ranges::move(writeByArch(path, *baseline), std::back_inserter(written));
    } else {
      writeFileAtomically(written.emplace_back(path), asBytes(after));
    }
  }
  return written;
}

}  // namespace unwindcheck
