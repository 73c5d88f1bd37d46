#pragma once

#include "system/trial.hpp"

namespace unwindcheck {

// One for each kernel: it samples the cases that cases/matrix.cmake names for guests.
std::vector<Trial> realSampleTrials();

// The program of such a case.
Path guestCaseProgram(const Arch& arch, std::string_view name);

}  // namespace unwindcheck
