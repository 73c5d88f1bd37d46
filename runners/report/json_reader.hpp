#pragma once

#include "judge/results.hpp"

namespace unwindcheck {

// Undoes jsonReport. Only Run::recording stays empty: a report holds no path of the machine that made it.
// An error names `path`.
Results parseJsonReport(std::string_view text, const Path& path);
Results readJsonReport(const Path& path);

}  // namespace unwindcheck
