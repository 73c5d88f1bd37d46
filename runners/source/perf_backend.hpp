#pragma once

#include "backends/client.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// The backend that drives the perf at `program`, under QEMU if that is for another architecture. It calls
// itself perf-libdw if the program unwinds with libdw.
BackendSpec perfBackend(const Path& program);

}  // namespace unwindcheck
