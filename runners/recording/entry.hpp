#pragma once

#include "recording/truth.hpp"

namespace unwindcheck {

// One sample of a recording, with all that is known about it.
struct Entry {
  // Threads count from 0, in the order of their first instructions.
  std::uint64_t thread = 0;
  // How many instructions this thread had run before.
  std::uint64_t step = 0;
  // An index into the recording's layouts.
  std::size_t layout = 0;
  Sample sample;
  Truth truth;

  bool operator==(const Entry&) const = default;
};

}  // namespace unwindcheck
