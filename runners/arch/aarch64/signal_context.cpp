#include "arch/signal_context.hpp"

namespace unwindcheck {

// QEMU's trampoline has the vDSO's two instructions, and neither has tables.
int installWithKernelTrampoline(int signal, const struct sigaction& action) {
  return sigaction(signal, &action, nullptr);
}

void storeRegisters(const Registers& registers, const SignalFrame& frame) {
  mcontext_t& saved = frame.context->uc_mcontext;
  for (std::size_t number = 0; number < std::size(saved.regs); ++number)
    saved.regs[number] = registers[static_cast<DwarfReg>(number)];
  saved.sp = registers[DwarfReg{31}];
  saved.pc = registers[DwarfReg{32}];
  // The handler is entered with x29 at a frame record that holds the interrupted x29 and x30.
  auto* record =
      reinterpret_cast<std::uintptr_t*>(frame.handlerRecord[0]);  // NOLINT(performance-no-int-to-ptr)
  record[0] = saved.regs[29];
  record[1] = saved.regs[30];
}

}  // namespace unwindcheck
