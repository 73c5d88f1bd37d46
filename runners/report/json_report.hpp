#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

constexpr std::uint64_t kReportSchema = 1;
constexpr std::array<std::string_view, 3> kStatusNames{"new", "known", "fixed"};
constexpr std::array<std::string_view, 3> kOriginNames{"committed", "built", "own"};

// One run or finding a line. docs/checking.md has the fields.
std::string jsonReport(const Results& results, bool withShardNotes = true);

// In both, bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);
std::string validUtf8(std::string_view text);

}  // namespace unwindcheck
