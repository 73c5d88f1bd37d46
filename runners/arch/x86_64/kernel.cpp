#include "arch/x86_family/kernel.hpp"

namespace unwindcheck::x86_64 {

extern const Arch kArch;

extern const KernelFacts kKernel{
    .arch = kArch,
    .lowestAddress = Address{1} << 63,
    .returnsFromException = x86_family::isIret,
    .isFaultOf = x86_family::isFaultOf<kArch>,
    // As behind an int3, even where ftrace calls the probe.
    .kprobeSkid = 1,
    .usesOrc = true,
    .sweepsIsolation = true,
    .sweepsEventingIp = true,
    .status = GdbReg{17},
    .interruptBit = x86_family::kInterruptFlag,
    .masked = 0,
    .interruptTracepoint = "nmi/nmi_handler",
    .complaint = "unknown_nmi_error",
    .returnCode = x86_family::kRet,
};

}  // namespace unwindcheck::x86_64
