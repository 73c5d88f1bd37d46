// The part of a sample's memory that perf.data can carry.
#pragma once

#include <algorithm>

#include "recording/sample.hpp"

namespace unwindcheck {

// The size of a record has 16 bits, and the registers need room too.
constexpr std::size_t kMaxPerfStackBytes = 65024;

// One copy, from SP upwards: no red zone, no distant stack, and no code. The kernel knows nothing of frames,
// so the copy runs on to the last recorded byte within `limit`. What a recording skips on the way reads as
// zeros.
inline Bytes perfWindow(const Arch& arch, const Sample& sample, std::size_t limit = kMaxPerfStackBytes) {
  const Address sp = sample.registers[arch.sp];
  Bytes window;
  for (const Region& region : sample.regions) {
    const Address start = std::max(region.start, sp);
    if (region.kind != RegionKind::stack || start >= region.end() || start - sp >= limit) continue;
    const auto offset = static_cast<std::size_t>(start - sp);
    const auto size = static_cast<std::size_t>(std::min<Address>(region.end() - start, limit - offset));
    window.resize(std::max(window.size(), offset + size));
    std::copy_n(&region.bytes[static_cast<std::size_t>(start - region.start)], size, &window[offset]);
  }
  return window;
}

inline Sample throughPerfWindow(const Arch& arch, const Sample& sample) {
  return {sample.registers, {{RegionKind::stack, sample.registers[arch.sp], perfWindow(arch, sample)}}};
}

}  // namespace unwindcheck
