#include "system/kernel/trials.hpp"

#include "recording/live_answers.hpp"
#include "system/kernel/bpf_family.hpp"
#include "system/kernel/entry_family.hpp"
#include "system/kernel/session.hpp"

namespace unwindcheck::kernel {
namespace {

Trial probeTrial(std::string name, const Arch* arch) {
  return {.name = std::move(name),
          .arch = arch,
          .liveBackends = {kLiveBackends.begin(), kLiveBackends.end()},
          .inputs = [arch] { return std::vector{guestProgram(*arch, kProbeProgram)}; }};
}

Trial sweepTrial(std::string name, const Arch* arch, const std::vector<Workload>& workloads,
                 bool isolated = false) {
  Trial trial = probeTrial(std::move(name), arch);
  std::vector<Sweep> sweeps;
  for (const Workload workload : workloads) {
    for (std::string& each : casesOf(*arch, sweeps.emplace_back(Sweep{workload, isolated})))
      trial.cases.push_back({arch, std::move(each)});
  }
  trial.run = [sweeps](const KernelImage& kernel, const Path& folder) {
    recordSweeps({kernel}, sweeps, folder);
  };
  return trial;
}

Trial bpfTrial(const Arch* arch) {
  Trial trial = probeTrial("kernel-bpf", arch);
  for (const BpfCase& each : bpfCases()) trial.cases.push_back({arch, each.name});
  trial.run = [](const KernelImage& kernel, const Path& folder) {
    recordBpfCases({kernel}, bpfCases(), folder);
  };
  return trial;
}

}  // namespace

std::vector<Trial> kernelTrials() {
  const std::vector all{Workload::syscall, Workload::pageFault, Workload::badPointer};
  std::vector<Trial> trials;
  for (const Arch* arch : allArchs()) {
    if (kernelFactsOf(*arch).sweepsIsolation)
      trials.push_back(sweepTrial("kernel-entry-pti", arch, all, true));
  }
  for (const Arch* arch : allArchs())
    trials.push_back(sweepTrial("kernel-faults", arch, {all.begin() + 1, all.end()}));
  for (const Arch* arch : allArchs()) trials.push_back(bpfTrial(arch));
  // By itself, so that there is a quick sweep to bisect with.
  for (const Arch* arch : allArchs()) trials.push_back(sweepTrial("kernel-syscall", arch, {all.front()}));
  return trials;
}

}  // namespace unwindcheck::kernel
