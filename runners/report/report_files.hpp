#pragma once

#include "report/summary.hpp"

namespace unwindcheck {

// docs/reports.md describes each.
std::string junitReport(const Results& results, bool strict);
std::string markdownReport(const Results& results, const Summary& summary, bool strict);
std::string htmlReport(const Results& results, const Summary& summary, bool strict);

// The reports that the user asked for.
struct ReportFiles {
  std::optional<std::string> json;
  std::optional<std::string> junit;
  std::optional<std::string> markdown;
  std::optional<std::string> html;

  // Throws, before the work, if one cannot be written or would replace an input or another report.
  void requireUsable(std::span<const std::string> inputs) const;
  void write(const Results& results, const Summary& summary, bool strict) const;
};

}  // namespace unwindcheck
