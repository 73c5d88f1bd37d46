#pragma once

#include "backends/client.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// The time that a warm backend takes for each frame of its answers to the first samples of a recording, with
// the protocol's share. Nothing if it gives no frame.
std::optional<std::chrono::nanoseconds> timePerFrame(const BackendSpec& backend, const Path& path,
                                                     BackendOptions options);

}  // namespace unwindcheck
