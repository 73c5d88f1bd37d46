#include "arch/signal_context.hpp"

#include <sys/syscall.h>
#include <unistd.h>

extern "C" void describedTrampoline();

namespace unwindcheck {

// Linux has the trampoline in the vDSO, with tables. QEMU 7.2 has no vDSO, and so glibc's sigaction would
// name a stand-in that has none.
int installWithKernelTrampoline(int signal, const struct sigaction& action) {
  constexpr int kHasTrampoline = 0x04000000;  // SA_RESTORER
  const struct {
    void (*handler)(int, siginfo_t*, void*);
    int flags;
    void (*trampoline)();
    std::uint64_t mask;
  } request{action.sa_sigaction, action.sa_flags | kHasTrampoline, describedTrampoline, 0};
  return syscall(SYS_rt_sigaction, signal, &request, nullptr, sizeof request.mask);
}

void storeRegisters(const Registers& registers, const SignalFrame& frame) {
  constexpr std::array kByDwarfNumber{REG_EAX, REG_ECX, REG_EDX, REG_EBX, REG_ESP,
                                      REG_EBP, REG_ESI, REG_EDI, REG_EIP};
  greg_t* saved = frame.context->uc_mcontext.gregs;
  for (std::size_t number = 0; number < kByDwarfNumber.size(); ++number)
    saved[kByDwarfNumber[number]] = static_cast<greg_t>(registers[static_cast<DwarfReg>(number)]);
  frame.handlerRecord[0] = saved[REG_EBP];
}

}  // namespace unwindcheck
