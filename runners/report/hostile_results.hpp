// For tests: results in which every text tries to be markup.
#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

constexpr std::string_view kHostile =
    "</script><img src=x onerror=\"document.title='run'\">]]>&amp;`|\\|``[a](b)@all\n# "
    "\x01\x1b\xff\xef\xbf\xbf";

inline Results hostileResults(std::size_t findings = 1) {
  const std::string text(kHostile);
  Run run{.backend = {text, text, true, false}, .host = "h", .arch = &archNamed("i686"), .caseName = text};
  run.verdicts[Verdict::crash] = findings;
  for (std::size_t i = 0; i < findings; ++i) {
    const FindingId id{escapeName(text), run.arch, escapeName(text), escapeFunction(text + std::to_string(i)),
                       Verdict::crash};
    Finding& finding = run.findings.emplace_back(id, 1, kSpBit);
    finding.failures[{1, kSpBit}].add(i);
    finding.detail = finding.reason = text;
  }
  Finding fixed{.id = run.findings[0].id, .status = Status::fixed, .reason = text, .better = "sp"};
  fixed.id.function = "gone*";
  return {.runs = {run}, .fixed = {fixed}, .withoutBaseline = {run.backend}, .listings = {{text, text}}};
}

}  // namespace unwindcheck
