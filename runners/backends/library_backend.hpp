// The backend for an in-process unwinder's shared library. See docs/in-process.md.
#pragma once

#include "backends/client.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// `library` was built for `arch`.
BackendSpec libraryBackend(const Path& library, const Arch& arch);

// Takes a library for each of some architectures. On the others the backend is unsupported.
std::function<BackendSpec(const Arch&)> libraryBackend(std::span<const std::string> libraries);

}  // namespace unwindcheck
