// The family kernel-bpf: chains that BPF programs ask for, at each kind of probe.
#pragma once

#include "system/guest.hpp"
#include "system/kernel/messages.hpp"

namespace unwindcheck::kernel {

struct BpfCase {
  std::string name;
  Setup setup;
};

std::vector<BpfCase> bpfCases();
void recordBpfCases(const GuestOptions& guest, std::span<const BpfCase> cases, const Path& folder);

}  // namespace unwindcheck::kernel
