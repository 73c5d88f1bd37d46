// The family kernel-entry: an interrupt at every instruction of a visit to the kernel.
#pragma once

#include "system/guest.hpp"
#include "system/kernel/messages.hpp"

namespace unwindcheck::kernel {

struct Sweep {
  Workload workload;
  // With page table isolation, which is chosen at boot: the sweeps of one guest agree in it.
  bool isolated = false;
};

// A sweep makes more than one recording.
std::vector<std::string> casesOf(const Arch& arch, Sweep sweep);
void recordSweeps(GuestOptions guest, std::span<const Sweep> sweeps, const Path& folder);

}  // namespace unwindcheck::kernel
