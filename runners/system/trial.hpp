// The units of the system tier. Each boots a guest and leaves recordings, which are judged like any others.
#pragma once

#include <functional>
#include <string>

#include "system/kernel_image.hpp"

namespace unwindcheck {

struct TrialCase {
  // That of the samples: a kernel may run 32-bit tasks too.
  const Arch* arch = nullptr;
  // As in RecordingInfo::name, such as "kernel-bpf/kprobe@jit".
  std::string name;
};

struct Trial {
  // Unique for its architecture, and fit for a folder's name.
  std::string name;
  // The kernel's.
  const Arch* arch = nullptr;
  std::vector<TrialCase> cases;
  // Those of kernel-perf and kernel-bpf whose answers it keeps; see recording/live_answers.hpp.
  std::vector<std::string> liveBackends;
  // Its samples are of user space, so that the offline backends are asked too.
  bool userSpace = false;
  // The files, beside the kernel and the tool itself, whose change makes the recordings stale.
  std::function<std::vector<Path>()> inputs;
  // Writes a .ucr file for each case into the empty `folder`, which is renamed afterwards. Runs in a thread
  // of its own, beside other trials.
  std::function<void(const KernelImage& kernel, const Path& folder)> run;
};

// Stands instead of a case's recording, and says why this kernel cannot run it.
inline Path notRunNote(const Path& folder, const std::string& caseName) {
  return folder / (caseName + ".not-run");
}

inline void noteNotRun(const Path& folder, const std::string& caseName, std::string_view reason) {
  create_directories(notRunNote(folder, caseName).parent_path());
  writeFileAtomically(notRunNote(folder, caseName), asBytes(reason));
}

// The whole tier.
std::vector<Trial> allTrials();

}  // namespace unwindcheck
