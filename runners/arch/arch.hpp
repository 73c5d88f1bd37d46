// What an architecture looks like at rest: its names and registers. execution.hpp has what it does.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace unwindcheck {

using Address = std::uint64_t;
using Word = std::uint64_t;

// One type per numbering, so that mixing them does not compile. DWARF's is the project's own.
enum class DwarfReg : std::uint8_t {};
enum class LibunwindReg : std::uint8_t {};
// The bit in perf_event_attr::sample_regs_user.
enum class PerfReg : std::uint8_t {};
// The place in the GDB remote protocol's `g` packet.
enum class GdbReg : std::uint8_t { absent = 0xff };

constexpr std::size_t kRegisterSlots = 48;
constexpr std::size_t kMaxCalleeSaved = 12;

// All registers at one instruction boundary.
class Registers {
 public:
  Word& operator[](DwarfReg reg) { return values_[static_cast<std::size_t>(reg)]; }
  Word operator[](DwarfReg reg) const { return values_[static_cast<std::size_t>(reg)]; }
  bool operator==(const Registers&) const = default;

 private:
  std::array<Word, kRegisterSlots> values_{};
};

struct RegisterInfo {
  std::string_view name;
  DwarfReg dwarf;
  GdbReg gdb;
  LibunwindReg libunwind;
  PerfReg perf;
};

// A row of a register table.
constexpr RegisterInfo registerRow(std::string_view name, std::uint8_t dwarf, std::uint8_t gdb,
                                   std::uint8_t libunwind, std::uint8_t perf) {
  return {name, DwarfReg{dwarf}, GdbReg{gdb}, LibunwindReg{libunwind}, PerfReg{perf}};
}

struct Arch {
  // As `uname -m` prints it, and so as perf.data names it.
  std::string_view name;
  std::span<const std::string_view> aliases;
  std::uint16_t elfMachine;
  unsigned wordSize;

  std::span<const RegisterInfo> registers;
  DwarfReg pc;
  DwarfReg sp;
  // Points at a frame record, where code keeps one: the caller's frame pointer, then the return address.
  DwarfReg framePointer;
  // The column of call frame information that the ABI gives to the return address.
  DwarfReg returnColumn;
  // In the order of Frame::saved.
  std::span<const DwarfReg> calleeSaved;
  // The bits of PerfReg that `perf record --call-graph dwarf` asks of a kernel of this architecture.
  std::uint64_t perfRegisters = 0;
  // The architecture whose kernel runs these programs too, and reports their registers in its own layout.
  std::string_view widerKernel;
  // The bits of a return address that pointer authentication may set in user space.
  Word signatureMask = 0;
  // The column of call frame information whose bit 0 tells that the return address is signed.
  std::optional<DwarfReg> returnSignState;

  // Null for a number that no sample holds.
  const RegisterInfo* findRegister(DwarfReg reg) const;
  Word wordMask() const { return ~Word{0} >> (64 - 8 * wordSize); }
};

std::span<const Arch* const> allArchs();

// Takes a name or an alias, in any letter case.
const Arch& archNamed(std::string_view name);

// Null when no architecture fits.
const Arch* archOfElf(std::uint16_t machine, unsigned wordSize);

// "aarch64, i686, x86_64"
std::string knownArchNames();

}  // namespace unwindcheck
