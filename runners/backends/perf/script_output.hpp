// What `perf script -F time,ip,dso` prints.
#pragma once

#include <string_view>
#include <vector>

#include "arch/arch.hpp"

namespace unwindcheck {

struct PrintedFrame {
  Address address = 0;
  // Empty where perf printed the sample's own address, which it does when it could not begin a chain.
  std::string_view file;

  bool operator==(const PrintedFrame&) const = default;
};

using PrintedChain = std::vector<PrintedFrame>;

// One chain for each of the samples numbered 0 to `samples` - 1. They point into `output`. Throws if a sample
// is missing, or a line is of no known form.
std::vector<PrintedChain> parseScriptOutput(std::string_view output, std::size_t samples);

}  // namespace unwindcheck
