#pragma once

#include "backends/sdk/address_space.hpp"

namespace unwindcheck {

// Debuggers find a core's libraries in the dynamic linker's data, which a sample does not hold. This adds
// that list to the sample, in free pages, and points the program's DT_DEBUG at it. `paths` is by module.
void addLinkMap(Sample& sample, const Arch& arch, const AddressSpace& space,
                std::span<const std::string> paths);

}  // namespace unwindcheck
