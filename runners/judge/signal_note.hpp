// Signal frames differ between QEMU's user mode and a kernel, so a fault at one says whose it was.
#pragma once

#include "judge/judge.hpp"
#include "recording/entry.hpp"
#include "recording/recording_info.hpp"

namespace unwindcheck {

// The PC of the trampoline, if the bad step leaves it or the frame that its signal interrupted. Nobody knows
// where a crash happened, so for that any signal in the chain counts.
std::optional<Address> trampolineOfFault(const Arch& arch, const Entry& entry, std::size_t chain,
                                         const Fault& fault);

// "the signal frame was made by QEMU's user mode (qemu-i386 7.2.22), and the trampoline is in libc.so.6"
std::string describeSignalFrame(const RecordingInfo& info, const Layout& layout, Address trampoline);

}  // namespace unwindcheck
