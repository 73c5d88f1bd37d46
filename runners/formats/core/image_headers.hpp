#pragma once

#include "backends/sdk/address_space.hpp"

namespace unwindcheck {

// What a loader reads in an ELF file. Addresses are run-time addresses, and 0 for what is not there.
struct ImageHeaders {
  // Not a library, although it may be position-independent.
  bool isProgram = false;
  Address entry = 0;
  Address fileHeader = 0;
  Address programHeaders = 0;
  std::uint64_t programHeaderCount = 0;
  std::uint64_t programHeaderSize = 0;
  Extent dynamic;
  // The value of DT_DEBUG, where the dynamic linker leaves the address of its list of libraries.
  Address debugSlot = 0;
};

ImageHeaders headersOf(const Arch& arch, const AddressSpace& space, std::size_t module);

// Nothing while only the dynamic linker has run.
std::optional<std::size_t> programOf(const Arch& arch, const AddressSpace& space);

}  // namespace unwindcheck
