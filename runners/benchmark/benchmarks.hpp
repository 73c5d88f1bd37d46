// Each prints a ratio to a baseline that it measures in the same run.
#pragma once

#include "support/files.hpp"

namespace unwindcheck {

// `record` with each tracer, against a gdb script of `stepi` and `bt`.
void measureRecording(const std::vector<std::string>& command);

// The processor time of `check --backend libdw`, against a bare loop around libdw.
void measureChecking(const Path& path);

}  // namespace unwindcheck
