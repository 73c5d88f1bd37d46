#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

constexpr std::uint64_t kReportSchema = 1;
constexpr std::array<std::string_view, 3> kStatusNames{"new", "known", "fixed"};
constexpr std::array<std::string_view, 3> kOriginNames{"committed", "built", "own"};

// One run or finding a line. docs/checking.md has the fields.
std::string jsonReport(const Results& results);

}  // namespace unwindcheck
