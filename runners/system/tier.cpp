#include "system/tier.hpp"

#include <fmt/format.h>

#include <atomic>
#include <future>

#include "recording/live_answers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/trial_store.hpp"

namespace unwindcheck {
namespace {

bool serves(const Trial& trial, std::span<const std::string> backends) {
  return backends.empty() || std::ranges::any_of(backends, [&](const std::string& backend) {
           return isLiveBackend(backend) ? std::ranges::count(trial.liveBackends, backend) > 0
                                         : trial.userSpace;
         });
}

// A misspelt filter is refused before any guest boots.
std::vector<SelectedRecording> keepSelected(const RecordingFilter& filter, std::vector<Trial>& trials) {
  std::vector<SelectedRecording> cases;
  for (const Trial& trial : trials) {
    for (const TrialCase& each : trial.cases) cases.push_back({.arch = each.arch, .caseName = each.name});
  }
  keepMatching(filter, cases);
  const auto isSelected = [&](const TrialCase& each) {
    return std::ranges::any_of(cases, [&](const SelectedRecording& selected) {
      return selected.arch == each.arch && selected.caseName == each.name;
    });
  };
  std::erase_if(trials, [&](const Trial& trial) { return std::ranges::none_of(trial.cases, isSelected); });
  return cases;
}

// Also drops the folders that have no recording at all.
std::set<CaseNotRun> findNotRun(std::span<const Trial> trials, std::span<const SelectedRecording> cases,
                                std::vector<Path>& folders) {
  std::set<CaseNotRun> notRun;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const auto hasNote = [&](const std::string& name) { return exists(notRunNote(folders[i], name)); };
    for (const SelectedRecording& each : cases) {
      if (each.arch != trials[i].arch || !hasNote(each.caseName)) continue;
      notRun.insert({std::string(each.arch->name), each.caseName,
                     printable(readFile(notRunNote(folders[i], each.caseName)))});
    }
    if (std::ranges::all_of(trials[i].cases, hasNote, &TrialCase::name)) folders[i].clear();
  }
  std::erase(folders, Path());
  return notRun;
}

// After a failure, the trials that have begun are finished and kept.
std::vector<Path> recordAll(std::span<const Trial> trials, std::span<const KernelImage> kernels,
                            unsigned jobs) {
  std::vector<Path> folders(trials.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t i = next++; i < trials.size(); i = next++)
        folders[i] = recordTrial(trials[i], kernels[i]);
    } catch (...) {
      next = trials.size();
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(jobs, trials.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  return folders;
}

}  // namespace

std::vector<SelectedRecording> recordSystemTier(const SystemRequest& request, std::vector<Trial> trials) {
  std::optional<KernelImage> given;
  if (request.kernel) given = openKernel(*request.kernel);
  std::erase_if(trials, [&](const Trial& trial) {
    return (given && trial.arch != given->arch) || !serves(trial, request.backends);
  });
  if (trials.empty())
    throw Error("the system tier has nothing for {} on this kernel; leave --backend out",
                fmt::join(request.backends, " or "));
  const std::vector<SelectedRecording> cases = keepSelected(request.filter, trials);

  std::vector<KernelImage> kernels;
  kernels.reserve(trials.size());
  for (const Trial& trial : trials) kernels.push_back(given ? *given : distributionKernel(*trial.arch));
  RecordingFilter filter = request.filter;
  filter.paths = recordAll(trials, kernels, request.jobs);
  const std::set<CaseNotRun> notRun = findNotRun(trials, cases, filter.paths);
  if (notRun.size() == cases.size())
    throw Error("nothing could be checked: {} on {} was not run, for {}", notRun.begin()->caseName,
                notRun.begin()->arch, notRun.begin()->reason);
  if (request.notRun != nullptr) *request.notRun = notRun;
  return selectRecordings(filter);
}

}  // namespace unwindcheck
