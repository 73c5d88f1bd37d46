#include "arch/x86_family/decoder.hpp"

namespace unwindcheck::x86_64 {

extern const Arch kArch;

namespace {

constexpr auto kSyscalls = std::to_array<Syscall>({
    {9, SyscallKind::changesMappings},   // mmap
    {11, SyscallKind::changesMappings},  // munmap
    {13, SyscallKind::sigaction},        // rt_sigaction
    {15, SyscallKind::sigreturn},        // rt_sigreturn
    {25, SyscallKind::changesMappings},  // mremap
    {56, SyscallKind::clone},            // clone
    {57, SyscallKind::fork},             // fork
    {58, SyscallKind::fork},             // vfork
    {59, SyscallKind::exec},             // execve
    {322, SyscallKind::exec},            // execveat
});

// struct rt_sigframe is the return address, then a ucontext whose registers follow flags, link and stack.
constexpr Address kRegistersInUcontext = 40;

Address contextAtHandler(const Registers& registers, const GuestMemory& /*memory*/) {
  return registers[kArch.sp] + 8 + kRegistersInUcontext;
}

Address contextAtSigreturn(const Registers& registers) { return registers[kArch.sp] + kRegistersInUcontext; }

constexpr auto kSignalTrampolines = std::to_array<std::string_view>({
    {"\x48\xc7\xc0\x0f\0\0\0\x0f\x05", 9},  // mov $15, %rax; syscall
    {"\xb8\x0f\0\0\0\x0f\x05", 7},          // mov $15, %eax; syscall
});

}  // namespace

extern const Execution kExecution{
    .arch = kArch,
    .qemuName = "x86_64",
    .triplet = "x86_64-linux-gnu",
    .logStart = "RAX=",
    .logOrder = kDwarfRegs<0, 3, 2, 1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16>,
    .decode = x86_family::decode64,
    .syscallNumber = DwarfReg{0},
    .syscallArguments = kDwarfRegs<5, 4>,
    .syscalls = kSyscalls,
    .contextAtHandler = contextAtHandler,
    .contextAtSigreturn = contextAtSigreturn,
    .contextOrder = kDwarfRegs<8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16>,
    .signalFrameBytes = 512,
    .signalTrampolines = kSignalTrampolines,
};

}  // namespace unwindcheck::x86_64
