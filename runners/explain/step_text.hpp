// The code and the table behind one step of a golden chain.
#pragma once

#include "explain/investigation.hpp"

namespace unwindcheck {

// For the step out of frame `number`: the disassembly, the row in force, and what it reads and gives.
// The registers `atIssue` are shown even if they have no rule.
std::string stepText(const Subject& subject, std::size_t chain, std::size_t number, RegisterSet atIssue);

}  // namespace unwindcheck
