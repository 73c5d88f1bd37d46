// What an unwinder would answer if it took one register for another, and followed the tables otherwise.
#pragma once

#include <algorithm>

#include "cfi/walker.hpp"

namespace unwindcheck {

struct MixUp {
  enum class Kind : std::uint8_t {
    none,
    // It gets `read` where it asks for `meant`.
    oneWay,
    // And the other way round.
    bothWays,
    // And it reports each as the other, as it does when one map serves input and output.
    bothWaysAndBack,
  };

  Kind kind = Kind::none;
  DwarfReg meant{};
  DwarfReg read{};

  bool concernsSameRegisters(const MixUp& other) const {
    return std::minmax(meant, read) == std::minmax(other.meant, other.read);
  }
  // "read x7 where sp was meant"
  std::string describe(const Arch& arch) const;
};

// Goes outwards from where the walker has just started, for as far as the tables lead, and leaves at most
// `limit` frames in `frames`.
void forecastFrom(cfi::Walker& walker, const MixUp& mixUp, std::size_t limit, std::vector<Frame>& frames);

}  // namespace unwindcheck
