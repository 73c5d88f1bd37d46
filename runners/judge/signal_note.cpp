#include "judge/signal_note.hpp"

#include <fmt/core.h>

#include "recording/vdso.hpp"

namespace unwindcheck {

std::optional<Address> trampolineOfFault(const Arch& arch, const Entry& entry, std::size_t chain,
                                         const Fault& fault) {
  const Chain& golden = entry.truth.chains[chain];
  const bool isAnywhere = fault.verdict == Verdict::crash || fault.verdict == Verdict::timeout;
  const std::size_t first = std::max(fault.frame, 2U) - 1;
  const std::size_t last =
      isAnywhere ? golden.callers.size() : std::min<std::size_t>(fault.frame, golden.callers.size());
  for (std::size_t number = first; number <= last; ++number) {
    if (golden.frame(number).kind == FrameKind::interrupted)
      return number == 1 ? entry.sample.registers[arch.pc] : golden.frame(number - 1).pc;
  }
  return std::nullopt;
}

std::string describeSignalFrame(const RecordingInfo& info, const Layout& layout, Address trampoline) {
  // A guest's recording starts with its kernel.
  const bool isUserMode = info.emulator.starts_with("qemu-") && !info.emulator.starts_with("qemu-system");
  const std::string_view maker = isUserMode ? "QEMU" : "the kernel";
  const Module* module = layout.findModule(trampoline);
  std::string place = "in anonymous memory";
  if (module != nullptr)
    place = module->image->name() == kVdsoName ? fmt::format("in {}'s vDSO", maker)
                                               : "in " + module->image->name();
  else if (isUserMode)
    place = "on QEMU's own page";
  return fmt::format("the signal frame was made by {}{} ({}), and the trampoline is {}", maker,
                     isUserMode ? "'s user mode" : "", info.emulator, place);
}

}  // namespace unwindcheck
