#pragma once

#include <map>

#include "backends/protocol.hpp"
#include "recording/layout.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// Gives a recording's images paths that a backend can open, for as long as this object lives.
class ModuleFiles {
 public:
  std::vector<ModuleFile> describe(const Layout& layout);

 private:
  struct File {
    MemoryFile memory;
    Extent debugFrame;
  };

  const File& fileOf(const std::shared_ptr<const ElfImage>& image);

  std::map<std::shared_ptr<const ElfImage>, File> files_;
};

}  // namespace unwindcheck
