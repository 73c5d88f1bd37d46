// A signal frame in this very process. Only the folder of the architecture that is being compiled for is
// used.
#pragma once

#include <ucontext.h>

#include <csignal>

#include "arch/arch.hpp"

namespace unwindcheck {

struct SignalFrame {
  ucontext_t* context = nullptr;
  // The handler's frame record, which starts with the frame pointer that the handler was entered with.
  std::uintptr_t* handlerRecord = nullptr;
};

// sigaction(2), such that an unwinder finds the trampoline as it would under Linux, whatever QEMU offers.
int installWithKernelTrampoline(int signal, const struct sigaction& action);

// Writes `registers` wherever the kernel and the handler's prologue would have saved them.
void storeRegisters(const Registers& registers, const SignalFrame& frame);

}  // namespace unwindcheck
