#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

Path prefix() { return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path(); }

}  // namespace

Path toolPath() { return prefix() / "bin/unwindcheck"; }
Path libraryDirectory() { return prefix() / "lib/unwindcheck"; }
Path shareDirectory() { return prefix() / "share/unwindcheck"; }

}  // namespace unwindcheck
