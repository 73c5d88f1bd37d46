#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

// One run or finding a line. docs/checking.md has the fields.
std::string jsonReport(const Results& results);

}  // namespace unwindcheck
