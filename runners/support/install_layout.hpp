// Where the tool's parts are. All are found from the running program, so the tree can move.
#pragma once

#include "support/files.hpp"

namespace unwindcheck {

Path toolPath();
// The QEMU plugin and the backends.
Path libraryDirectory();
// golden/ (committed recordings and baselines) and recordings/ (those made by the build).
Path shareDirectory();

}  // namespace unwindcheck
