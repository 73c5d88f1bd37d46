#pragma once

#include <fmt/core.h>

#include <numeric>

namespace unwindcheck {

// What follows the `#` of a packet of the GDB remote protocol.
inline std::string gdbChecksum(std::string_view payload) {
  return fmt::format("{:02x}", std::accumulate(payload.begin(), payload.end(), 0U) & 0xff);
}

}  // namespace unwindcheck
