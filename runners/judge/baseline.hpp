// A baseline file. docs/baselines.md has the format.
#pragma once

#include <set>

#include "judge/failures.hpp"
#include "judge/finding_id.hpp"
#include "support/files.hpp"

namespace unwindcheck {

constexpr int kBaselineFormat = 1;
constexpr std::string_view kUnexplained = "not yet explained";

struct BaselineEntry {
  FindingId id;
  // At most one of these two is set. With neither, the entry takes every finding that its id matches.
  Failures pinned;
  RegisterSet registers = 0;
  // Whole lines, each with its newline.
  std::string commentsAbove;
  std::string commentBeside;

  static BaselineEntry parse(std::string_view line);
  // What follows the id.
  std::string pins() const;
  std::string text() const;
};

struct ReasonGroup {
  std::string reason;
  std::vector<BaselineEntry> entries;
  std::string commentsAbove;
};

struct Baseline {
  // The cases of users' recordings that it knows, as ids spell them.
  std::set<std::string> recordings;
  std::vector<ReasonGroup> groups;
  std::string commentsAbove;
  std::string commentsBelow;
};

// An error names `path` and the line.
Baseline parseBaseline(std::string_view text, const Path& path);
// Sorts the entries of each reason, and leaves out a reason that has none.
std::string formatBaseline(const Baseline& baseline);

}  // namespace unwindcheck
