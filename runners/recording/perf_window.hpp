// The part of a sample's memory that perf.data can carry.
#pragma once

#include <algorithm>

#include "recording/sample.hpp"

namespace unwindcheck {

// The size of a record has 16 bits, and the registers need room too.
constexpr std::size_t kMaxPerfStackBytes = 65024;

// One copy, from SP up to the end of that stack's region: no red zone, no other stack, and no code.
inline ByteView perfWindow(const Arch& arch, const Sample& sample, std::size_t limit = kMaxPerfStackBytes) {
  for (const Region& region : sample.regions) {
    const Address offset = sample.registers[arch.sp] - region.start;
    if (region.kind != RegionKind::stack || offset >= region.bytes.size()) continue;
    const ByteView rest = ByteView(region.bytes).subspan(static_cast<std::size_t>(offset));
    return rest.first(std::min(limit, rest.size()));
  }
  return {};
}

}  // namespace unwindcheck
