#include "arch/kernel.hpp"

namespace unwindcheck::aarch64 {

extern const Arch kArch;

namespace {

bool isEret(const Instruction& instruction) { return instruction.encoding == 0xd69f03e0; }

// A vector table is aligned to 2 KiB, and has synchronous exceptions of the same level at 0x200.
bool isFaultOf(Address /*pc*/, const Registers& now, const GuestMemory& /*memory*/) {
  return now[kArch.pc] % 0x800 == 0x200;
}

constexpr std::uint32_t kIrqMask = 0x80;

// The GICv2 distributor of QEMU's virt board. Lines 0 to 15 are those between processors.
constexpr Address kDistributor = 0x08000000;
constexpr std::array<std::uint32_t, 3> kOtherLines{0xffff0000, 0xffffffff, 0xffffffff};
constexpr std::uint32_t kToThisProcessor = 2U << 24;
// IPI_CALL_FUNC, which does nothing when no call is queued.
constexpr std::uint32_t kCallFunction = 1;

}  // namespace

extern const KernelFacts kKernel{
    .arch = kArch,
    .lowestAddress = Address{1} << 63,
    .returnsFromException = isEret,
    .isFaultOf = isFaultOf,
    .kprobeSkid = 0,
    .usesOrc = false,
    .status = GdbReg{33},
    .interruptBit = kIrqMask,
    .masked = kIrqMask,
    .controller = InterruptController{.raise = kDistributor + 0xf00,  // GICD_SGIR
                                      .raiseValue = kToThisProcessor | kCallFunction,
                                      .enable = kDistributor + 0x100,   // GICD_ISENABLERn
                                      .disable = kDistributor + 0x180,  // GICD_ICENABLERn
                                      .otherLines = kOtherLines},
    .interruptTracepoint = "ipi/ipi_entry",
};

}  // namespace unwindcheck::aarch64
