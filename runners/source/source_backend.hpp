// `check --source` and `check --perf`.
#pragma once

#include "judge/selection.hpp"

namespace unwindcheck {

// Builds the tree at `path` for the architectures of `recordings`. `names` are those of --backend: at most
// the tree's own. The result holds the build directory.
BackendSource buildBackend(const Path& path, const std::vector<std::string>& names,
                           std::span<const SelectedRecording> recordings,
                           const std::string& host = machineHost());

// For --perf. `names` are those of --backend, which can add nothing.
BackendSource perfBackend(const Path& program, const std::vector<std::string>& names);

}  // namespace unwindcheck
