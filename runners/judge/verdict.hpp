#pragma once

#include <array>
#include <string_view>

#include "cfi/diagnosis.hpp"

namespace unwindcheck {

// From best to worst.
enum class Verdict : std::uint8_t {
  exact,
  // Also a fault beside any worse verdict.
  orderDependent,
  missingRegister,
  wrongRegister,
  truncated,
  overrun,
  wrongFrame,
  timeout,
  crash,
};

constexpr std::array<std::string_view, 9> kVerdictNames{
    "exact",   "order-dependent", "missing-register", "wrong-register", "truncated",
    "overrun", "wrong-frame",     "timeout",          "crash"};
constexpr std::array<std::string_view, 4> kCauseNames{"unwinder", "table-wrong", "table-missing", "sample"};

constexpr bool hasRightPcs(Verdict verdict) { return verdict <= Verdict::wrongRegister; }
constexpr bool neverAnswered(Verdict verdict) { return verdict >= Verdict::timeout; }

constexpr std::string_view nameOf(Verdict verdict) {
  return kVerdictNames[static_cast<std::size_t>(verdict)];
}
constexpr std::string_view nameOf(Cause cause) { return kCauseNames[static_cast<std::size_t>(cause)]; }

// Both throw for an unknown name.
Verdict verdictNamed(std::string_view name);
Cause causeNamed(std::string_view name);

// What the cause means, in one sentence.
std::string_view sentenceOf(Cause cause);

}  // namespace unwindcheck
