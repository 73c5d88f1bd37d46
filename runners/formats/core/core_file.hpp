#pragma once

#include "backends/sdk/address_space.hpp"

namespace unwindcheck {

// The core file that Linux would write for one thread that stopped at `sample`. As with the default
// coredump_filter, it holds of each file only the first page, and the vDSO whole. `paths` says, by module,
// where a reader finds the files.
Bytes coreFileOf(const Target& target, const AddressSpace& space, std::span<const std::string> paths,
                 const Sample& sample);

}  // namespace unwindcheck
