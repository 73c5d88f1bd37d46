// Which samples fail, at which frame and in which registers.
#pragma once

#include <map>

#include "judge/sample_set.hpp"
#include "recording/sample.hpp"

namespace unwindcheck {

struct Site {
  std::uint32_t frame = 0;
  // Empty for a fault of the PCs.
  RegisterSet registers = 0;

  auto operator<=>(const Site&) const = default;
};

using Failures = std::map<Site, SampleSet>;

// What fails in `these` and not in `those`, register by register.
Failures without(const Failures& these, const Failures& those);
SampleSet samplesOf(const Failures& failures);

// SP first, and called "sp" on every architecture.
std::vector<std::string_view> registerNames(const Arch& arch, RegisterSet registers);
RegisterSet registerNamed(const Arch& arch, std::string_view name);

// "#1,rbx=3-7,9 #2,sp,rbx=8"
std::string describe(const Arch& arch, const Failures& failures);
// Adds one term of what `describe` writes.
void parseFailure(const Arch& arch, std::string_view term, Failures& failures);

}  // namespace unwindcheck
