// Phrases that the commands' texts share.
#pragma once

#include "support/text.hpp"

namespace unwindcheck {

// "1 sample", "1,200 samples"
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

inline std::string shortened(std::string text, std::size_t width = 60) {
  return text.size() <= width ? text : text.replace(width - 3, std::string::npos, "...");
}

}  // namespace unwindcheck
