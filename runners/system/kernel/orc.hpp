// The ORC table of a running kernel. It only words the detail of a finding, and never makes a chain.
#pragma once

#include "arch/execution.hpp"
#include "recording/sample.hpp"
#include "system/kernel/symbols.hpp"

namespace unwindcheck::kernel {

// The part of Linux's struct orc_entry that all its versions share.
struct [[gnu::packed]] OrcEntry {
  // ORC_REG_* of arch/x86/include/asm/orc_types.h.
  enum class Base : std::uint8_t { undefined = 0, framePointer = 4, sp = 5, unknown = 15 };

  std::int16_t spOffset;
  std::int16_t bpOffset;
  Base spBase : 4;
  Base bpBase : 4;
  std::uint8_t flags;
};

// The number of the entry that covers `pc`. `offsetAt(i)` is element i of .orc_unwind_ip, which is loaded at
// `addresses`: the distance from itself to where entry i starts to hold.
std::size_t findOrcEntry(Address addresses, std::size_t count, Address pc, const auto& offsetAt) {
  std::size_t low = 0;
  for (std::size_t high = count; high - low > 1;) {
    const std::size_t middle = (low + high) / 2;
    const Address start = addresses + middle * sizeof(std::int32_t) + offsetAt(middle);
    (start <= pc ? low : high) = middle;
  }
  return low;
}

class OrcTable {
 public:
  // Nothing for a kernel without ORC, or whose kallsyms lacks data symbols.
  static std::optional<OrcTable> locate(const Symbols& symbols, const GuestMemory& memory);

  Address start() const { return entries_; }
  // Whether the entry for the step from `left` to `caller`, which is null at the end, fits execution.
  std::string assess(const Arch& arch, const Frame& left, const Frame* caller) const;

 private:
  explicit OrcTable(const GuestMemory& memory) : memory_(&memory) {}

  template <typename T>
  T read(Address address) const;
  OrcEntry entryAt(Address pc) const;

  const GuestMemory* memory_;
  Address addresses_ = 0;
  Address entries_ = 0;
  std::size_t count_ = 0;
  // Its entry shows how this version of Linux numbers the type of a call's frame.
  Address plainFunction_ = 0;
  // Only the kernel's own code is covered.
  Address textStart_ = 0;
  Address textEnd_ = 0;
};

}  // namespace unwindcheck::kernel
