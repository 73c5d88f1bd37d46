// The Linux kernel that a guest boots.
#pragma once

#include <vector>

#include "arch/arch.hpp"
#include "support/files.hpp"

namespace unwindcheck {

struct KernelImage {
  const Arch* arch = nullptr;
  Path file;
  // The drivers of the channel, in the order of loading. A kernel that has them built in needs none.
  std::vector<Path> modules;
};

// Debian's, which the target `system-tier` fetches. Its configuration is the file "config" beside it.
KernelImage distributionKernel(const Arch& arch);

// A developer's build; the file tells its architecture. Modules are sought in the build tree or the package
// around it, and else are the distribution's.
KernelImage openKernel(const Path& file);

}  // namespace unwindcheck
