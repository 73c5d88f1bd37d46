#include "formats/perf_registers.hpp"

#include "support/error.hpp"

namespace unwindcheck {

std::string_view nameOf(RegisterChoice choice) {
  constexpr auto kNames = std::to_array<std::string_view>({"all", "minimal", "odd"});
  return kNames[static_cast<std::size_t>(choice)];
}

PerfMask perfMask(const Arch& arch, const Arch& kernel, RegisterChoice choice) {
  if (&kernel != &arch && kernel.name != arch.widerKernel) {
    throw Error("a kernel for {} does not run programs for {}; name {}{}{}", kernel.name, arch.name,
                arch.name, arch.widerKernel.empty() ? "" : " or ", arch.widerKernel);
  }
  if (choice == RegisterChoice::all) return PerfMask(kernel.perfRegisters);

  constexpr std::uint64_t kOddBits = 0xaaaa'aaaa'aaaa'aaaa;
  PerfMask mask(choice == RegisterChoice::odd ? kernel.perfRegisters & kOddBits : 0);
  for (const DwarfReg reg : {arch.pc, arch.sp, arch.returnColumn}) mask.add(arch.findRegister(reg)->perf);
  for (const DwarfReg reg : arch.calleeSaved) mask.add(arch.findRegister(reg)->perf);
  return mask;
}

}  // namespace unwindcheck
