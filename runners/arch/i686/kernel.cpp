#include "arch/x86_family/kernel.hpp"

namespace unwindcheck::i686 {

extern const Arch kArch;

extern const KernelFacts kKernel{
    .arch = kArch,
    .lowestAddress = 0xc0000000,
    .returnsFromException = x86_family::isIret,
    .isFaultOf = x86_family::isFaultOf<kArch>,
    // As behind an int3, even where ftrace calls the probe.
    .kprobeSkid = 1,
    .usesOrc = false,
    .status = GdbReg{9},
    .interruptBit = x86_family::kInterruptFlag,
    .masked = 0,
    .interruptTracepoint = "nmi/nmi_handler",
    .complaint = "unknown_nmi_error",
    .returnCode = x86_family::kRet,
};

}  // namespace unwindcheck::i686
