// A sample as the pages of a process.
#pragma once

#include "backends/sdk/address_space.hpp"

namespace unwindcheck {

// Of the programs that we record.
constexpr std::uint64_t kProcessPageSize = 4096;

constexpr Address pageStart(Address address) { return address & ~(kProcessPageSize - 1); }
constexpr Address pageEnd(Address address) { return pageStart(address + kProcessPageSize - 1); }

// Whole pages with one origin.
struct Area {
  Address start = 0;
  Address end = 0;
  bool executable = false;
  // The pages of a module's file, from `offset` on. Without a module, they hold regions of the sample.
  std::optional<std::size_t> module;
  std::uint64_t offset = 0;

  std::uint64_t size() const { return end - start; }
  bool operator==(const Area&) const = default;
};

// By address. A later mapping replaces what it overlaps, as with mmap, and the sample's regions come last.
std::vector<Area> memoryMap(const AddressSpace& space, const Sample& sample);

// What neither the sample nor a file gives is 0.
Bytes contentOf(const Area& area, const AddressSpace& space, const Sample& sample);

bool isVdso(const ModuleFile& module);

}  // namespace unwindcheck
