#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

// For each backend that ran on several hosts, a table of hosts by architectures, and the samples whose answer
// depends on the host. Empty if none did.
std::string hostTables(const Results& results);

}  // namespace unwindcheck
