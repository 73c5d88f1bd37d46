#include "support/scratch_directory.hpp"

#include <cstdlib>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

Path makeDirectory() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "unwindcheck-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw systemError("cannot make {}; set TMPDIR", name);
  return name;
}

}  // namespace

ScratchDirectory::ScratchDirectory() : path_(makeDirectory()), guard_([this] { remove(); }) {}

void ScratchDirectory::remove() const {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace unwindcheck
