#include "arch/signal_context.hpp"

namespace unwindcheck {

// The trampoline is always libc's.
int installWithKernelTrampoline(int signal, const struct sigaction& action) {
  return sigaction(signal, &action, nullptr);
}

void storeRegisters(const Registers& registers, const SignalFrame& frame) {
  constexpr std::array kByDwarfNumber{REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                                      REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                      REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
  greg_t* saved = frame.context->uc_mcontext.gregs;
  for (std::size_t number = 0; number < kByDwarfNumber.size(); ++number)
    saved[kByDwarfNumber[number]] = static_cast<greg_t>(registers[static_cast<DwarfReg>(number)]);
  frame.handlerRecord[0] = saved[REG_RBP];
}

}  // namespace unwindcheck
