// Finds the commit at which an unwinder's answers changed. docs/bisecting.md tells how.
#pragma once

#include "bisect/builder.hpp"
#include "bisect/difference.hpp"
#include "bisect/repository.hpp"
#include "judge/engine.hpp"

namespace unwindcheck {

struct BisectRequest {
  Path source;
  std::string good;
  std::string bad;
  Recipe recipe;
  RecordingFilter filter;
  // May be a pattern.
  std::optional<FindingId> finding;
  EngineOptions engine;
};

struct BisectResult {
  std::string report;
  bool namesOneCommit = false;
};

// Tells its progress on standard error.
BisectResult bisect(const BisectRequest& request);

}  // namespace unwindcheck
