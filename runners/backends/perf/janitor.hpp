#pragma once

#include "support/files.hpp"

namespace unwindcheck {

// Removes a folder once this process is gone. The tool ends a backend with SIGKILL on a timeout and on
// Ctrl-C, and then no destructor runs.
void removeAfterExit(const Path& folder);

}  // namespace unwindcheck
