#include "recording/sample.hpp"

namespace unwindcheck {

void Region::reframe(Address newStart, std::size_t newSize) {
  if (newStart >= end() || newStart + newSize <= start) {
    bytes.clear();
  } else if (newStart > start) {
    bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(newStart - start));
  } else {
    bytes.insert(bytes.begin(), static_cast<std::size_t>(start - newStart), 0);
  }
  start = newStart;
  bytes.resize(newSize);
}

Frame frameOf(const Arch& arch, const Registers& registers) {
  Frame frame{.pc = registers[arch.pc], .sp = registers[arch.sp]};
  frame.known = static_cast<RegisterSet>(kSpBit | ((1U << arch.calleeSaved.size()) - 1));
  for (std::size_t i = 0; i < arch.calleeSaved.size(); ++i) frame.saved[i] = registers[arch.calleeSaved[i]];
  return frame;
}

RegisterSet differingSaved(const Frame& one, const Frame& other) {
  unsigned differing = 0;
  for (std::size_t i = 0; i < kMaxCalleeSaved; ++i)
    differing |= (one.saved[i] != other.saved[i] ? 1U : 0U) << i;
  return static_cast<RegisterSet>(differing);
}

}  // namespace unwindcheck
