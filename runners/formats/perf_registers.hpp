// Which registers the samples of a perf.data file hold.
#pragma once

#include "arch/arch.hpp"

namespace unwindcheck {

// A value of perf_event_attr::sample_regs_user. A sample packs the registers of its set bits, lowest first.
class PerfMask {
 public:
  constexpr explicit PerfMask(std::uint64_t bits = 0) : bits_(bits) {}

  std::uint64_t bits() const { return bits_; }
  bool has(PerfReg reg) const { return (bits_ >> static_cast<unsigned>(reg) & 1) != 0; }
  void add(PerfReg reg) { bits_ |= std::uint64_t{1} << static_cast<unsigned>(reg); }

 private:
  std::uint64_t bits_;
};

enum class RegisterChoice : std::uint8_t {
  // What `perf record --call-graph dwarf` asks for.
  all,
  // PC, SP, the return address and the callee-saved registers, which is all that most tables use.
  minimal,
  // Those and the others with an odd number, so that there are holes all over.
  odd,
};

std::string_view nameOf(RegisterChoice choice);

// For programs of `arch` under a kernel of `kernel`. Throws unless that kernel runs them.
PerfMask perfMask(const Arch& arch, const Arch& kernel, RegisterChoice choice);

}  // namespace unwindcheck
