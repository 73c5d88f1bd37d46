// One real signal, whose handler never returns. To take a signal for each sample would only write the same
// frame again, with other registers, so they are written into this one.
#pragma once

#include "arch/arch.hpp"
#include "unwindcheck.h"

namespace unwindcheck {

// Takes the signal on a stack of its own, and comes back with the handler's frame left standing.
void takeSignal();

// The handler's return address.
std::uintptr_t trampolineAddress();

// Makes it look as if the signal had interrupted code with these registers.
void setInterruptedRegisters(const Registers& registers);

// Sets the walk's context, and has the handler call `unwind`.
void callFromHandler(decltype(unwindcheck_unwind)* unwind, unwindcheck_walk& walk);

}  // namespace unwindcheck
