#include "judge/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/suggestion.hpp"

namespace unwindcheck {
namespace {

std::size_t indexOf(std::span<const std::string_view> names, std::string_view name, std::string_view what) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw Error("unknown {} '{}'{}; use one of {}", what, name, didYouMean(name, names),
                fmt::join(names, ", "));
  return found - names.begin();
}

}  // namespace

Verdict verdictNamed(std::string_view name) {
  return static_cast<Verdict>(indexOf(kVerdictNames, name, "verdict"));
}

Cause causeNamed(std::string_view name) { return static_cast<Cause>(indexOf(kCauseNames, name, "cause")); }

std::string_view sentenceOf(Cause cause) {
  constexpr std::array<std::string_view, kCauseNames.size()> kSentences{
      "The tables and the sample suffice to reach the golden chain.",
      "The tables, followed faithfully, contradict execution.",
      "No table covers the frame, so the unwinder could only guess.",
      "The sample lacks what the tables need."};
  return kSentences[static_cast<std::size_t>(cause)];
}

}  // namespace unwindcheck
