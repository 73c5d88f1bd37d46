#include "backends/in-process/interruption.hpp"

#include <sys/mman.h>

#include <csetjmp>

#include "arch/signal_context.hpp"
#include "backends/in-process/pages.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kHandlerStackBytes = std::size_t{1} << 20;

// NOLINTBEGIN(modernize-avoid-c-arrays)
sigjmp_buf inHandler;
sigjmp_buf inProgram;
// NOLINTEND(modernize-avoid-c-arrays)
SignalFrame frame;
std::uintptr_t trampoline = 0;
decltype(unwindcheck_unwind)* pendingFunction = nullptr;
const unwindcheck_walk* pendingWalk = nullptr;

__attribute__((UNWINDCHECK_HANDLER_ATTRIBUTE)) void handler(int, siginfo_t*, void* context) {
  frame = {static_cast<ucontext_t*>(context), static_cast<std::uintptr_t*>(__builtin_frame_address(0))};
  trampoline = addressOf(__builtin_return_address(0));
  if (sigsetjmp(inHandler, 0) != 0) pendingFunction(pendingWalk);
  siglongjmp(inProgram, 1);
}

}  // namespace

void takeSignal() {
  void* memory =
      mmap(nullptr, kHandlerStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const stack_t stack{.ss_sp = memory, .ss_size = kHandlerStackBytes};
  if (memory == MAP_FAILED || mprotect(memory, kPageBytes, PROT_NONE) != 0 ||
      sigaltstack(&stack, nullptr) != 0)
    throw systemError("cannot make a signal stack");

  // The mask is inherited, and would also keep faults and ticks from the guard.
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  if (installWithKernelTrampoline(SIGUSR1, action) != 0) throw systemError("cannot handle a signal");
  if (sigsetjmp(inProgram, 0) == 0) raise(SIGUSR1);
}

std::uintptr_t trampolineAddress() { return trampoline; }

void setInterruptedRegisters(const Registers& registers) { storeRegisters(registers, frame); }

void callFromHandler(decltype(unwindcheck_unwind)* unwind, unwindcheck_walk& walk) {
  walk.context = frame.context;
  pendingFunction = unwind;
  pendingWalk = &walk;
  if (sigsetjmp(inProgram, 0) == 0) siglongjmp(inHandler, 1);
}

}  // namespace unwindcheck
