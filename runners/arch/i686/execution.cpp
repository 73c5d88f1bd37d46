#include "arch/x86_family/decoder.hpp"

namespace unwindcheck::i686 {

extern const Arch kArch;

namespace {

constexpr DwarfReg kEax{0};
constexpr Word kOldSigreturn = 119;

constexpr auto kSyscalls = std::to_array<Syscall>({
    {2, SyscallKind::fork},                   // fork
    {11, SyscallKind::exec},                  // execve
    {67, SyscallKind::sigaction},             // sigaction
    {90, SyscallKind::changesMappings},       // mmap
    {91, SyscallKind::changesMappings},       // munmap
    {kOldSigreturn, SyscallKind::sigreturn},  // sigreturn
    {120, SyscallKind::clone},                // clone
    {163, SyscallKind::changesMappings},      // mremap
    {173, SyscallKind::sigreturn},            // rt_sigreturn
    {174, SyscallKind::sigaction},            // rt_sigaction
    {190, SyscallKind::fork},                 // vfork
    {192, SyscallKind::changesMappings},      // mmap2
    {358, SyscallKind::exec},                 // execveat
});

// Both frames start with the return address and the signal's number. The old one goes on with a sigcontext;
// the one for SA_SIGINFO with two pointers, the siginfo and the ucontext that they point to. A sigcontext
// starts with four segment registers.
constexpr Address kUcontextInRtFrame = 16 + 128;
constexpr Address kRegistersInRtFrame = kUcontextInRtFrame + 20 + 16;
constexpr Address kRegistersInOldFrame = 8 + 16;

Address contextAtHandler(const Registers& registers, const GuestMemory& memory) {
  const Address frame = registers[kArch.sp];
  const bool isRtFrame = memory.readWord(kArch, frame + 12) == frame + kUcontextInRtFrame;
  return frame + (isRtFrame ? kRegistersInRtFrame : kRegistersInOldFrame);
}

// The old trampoline has popped the signal's number as well as the return address.
Address contextAtSigreturn(const Registers& registers) {
  const Address sp = registers[kArch.sp];
  return registers[kEax] == kOldSigreturn ? sp - 8 + kRegistersInOldFrame : sp - 4 + kRegistersInRtFrame;
}

constexpr auto kSignalTrampolines = std::to_array<std::string_view>({
    {"\xb8\xad\0\0\0\xcd\x80", 7},      // mov $173, %eax; int $0x80
    {"\x58\xb8\x77\0\0\0\xcd\x80", 8},  // pop %eax; mov $119, %eax; int $0x80
});

}  // namespace

extern const Execution kExecution{
    .arch = kArch,
    .qemuName = "i386",
    .triplet = "i686-linux-gnu",
    .logStart = "EAX=",
    .logOrder = kDwarfRegs<0, 3, 1, 2, 6, 7, 5, 4, 8>,
    .decode = x86_family::decode32,
    .syscallNumber = kEax,
    .syscallArguments = kDwarfRegs<3, 1>,
    .syscalls = kSyscalls,
    .contextAtHandler = contextAtHandler,
    .contextAtSigreturn = contextAtSigreturn,
    .contextOrder = kDwarfRegs<7, 6, 5, 4, 3, 2, 1, 0, kUnusedSlot, kUnusedSlot, 8>,
    .signalFrameBytes = 512,
    .signalTrampolines = kSignalTrampolines,
};

}  // namespace unwindcheck::i686
