#include "arch/execution.hpp"

#include <cstring>

namespace unwindcheck::aarch64 {

extern const Arch kArch;

namespace {

constexpr DwarfReg kVg{46};
// In the instructions that matter here, register number 31 means SP, as it does in DWARF.
constexpr unsigned kSp = 31;

// One A64 instruction; the masks are those of the Arm ARM's encoding index.
struct Encoding {
  std::uint32_t bits;

  bool is(std::uint32_t mask, std::uint32_t value) const { return (bits & mask) == value; }
  unsigned field(unsigned low, unsigned width) const { return bits >> low & ((1U << width) - 1); }
  bool isAddvlOrAddpl() const { return is(0xffa0f800, 0x04205000); }
};

Flow flowOf(Encoding code) {
  if (code.is(0xfc000000, 0x94000000)) return Flow::call;     // bl
  if (code.is(0xfc000000, 0x14000000)) return Flow::branch;   // b
  if (code.is(0xff000000, 0x54000000)) return Flow::branch;   // b.cond
  if (code.is(0x7c000000, 0x34000000)) return Flow::branch;   // cbz, cbnz, tbz, tbnz
  if (code.is(0xfeff0000, 0xd61f0000)) return Flow::jump;     // br, braa, brab
  if (code.is(0xfeff0000, 0xd63f0000)) return Flow::call;     // blr, blraa, blrab
  if (code.is(0xffff0000, 0xd65f0000)) return Flow::ret;      // ret, retaa, retab
  if (code.is(0xffe0001f, 0xd4000001)) return Flow::syscall;  // svc
  if (code.is(0xffe0001f, 0xd4200000)) return Flow::trap;     // brk
  return Flow::next;
}

bool loadsSp(Encoding code) {
  if (code.field(0, 5) != kSp) return false;
  // add and sub, with an immediate or an extended register; `mov sp, x0` is one of them.
  if (code.is(0x3f800000, 0x11000000) || code.is(0x3fe00000, 0x0b200000)) return code.field(5, 5) != kSp;
  if (code.isAddvlOrAddpl()) return code.field(16, 5) != kSp;
  // and, orr and eor with an immediate.
  return code.is(0x1f800000, 0x12000000) && code.field(29, 2) != 3;
}

Exclusive exclusiveOf(Encoding code) {
  const bool isSingle = code.is(0x3fa00000, 0x08000000);
  const bool isPair = code.is(0xbfa00000, 0x88200000);
  if (!isSingle && !isPair) return Exclusive::no;
  return code.field(22, 1) != 0 ? Exclusive::load : Exclusive::store;
}

Instruction decode(ByteView bytes) {
  Encoding code{};
  if (bytes.size() < sizeof code.bits) return {};
  std::memcpy(&code.bits, bytes.data(), sizeof code.bits);
  return {.size = sizeof code.bits,
          .flow = flowOf(code),
          .loadsSp = loadsSp(code),
          .exclusive = exclusiveOf(code),
          .encoding = code.bits};
}

// Neither QEMU's log nor its `g` packet has VG, but a frame whose size depends on it has just computed with
// it.
void inferVectorLength(const Instruction& instruction, const Registers& before, Registers& after) {
  const Encoding code{static_cast<std::uint32_t>(instruction.encoding)};
  const auto destination = static_cast<DwarfReg>(code.field(0, 5));
  const std::int64_t immediate = static_cast<std::int64_t>(code.field(5, 6) ^ 32) - 32;
  after[kVg] = before[kVg];
  if (after[kArch.pc] != before[kArch.pc] + instruction.size) return;

  if (code.isAddvlOrAddpl() && immediate != 0) {
    const auto moved =
        static_cast<std::int64_t>(after[destination] - before[static_cast<DwarfReg>(code.field(16, 5))]);
    after[kVg] = moved / immediate / (code.field(22, 1) != 0 ? 1 : 8);
  } else if (destination == DwarfReg{kSp}) {
    return;
  } else if (code.is(0xfffff800, 0x04bf5000) && immediate != 0) {  // rdvl
    after[kVg] = static_cast<std::int64_t>(after[destination]) / immediate / 8;
  } else if (code.is(0xff30ffe0, 0x0420e3e0)) {  // cntb, cnth, cntw and cntd of all elements
    after[kVg] = (after[destination] << code.field(22, 2)) / (code.field(16, 4) + 1) / 8;
  }
}

constexpr auto kSyscalls = std::to_array<Syscall>({
    {134, SyscallKind::sigaction},        // rt_sigaction
    {139, SyscallKind::sigreturn},        // rt_sigreturn
    {215, SyscallKind::changesMappings},  // munmap
    {216, SyscallKind::changesMappings},  // mremap
    {220, SyscallKind::clone},            // clone
    {221, SyscallKind::exec},             // execve
    {222, SyscallKind::changesMappings},  // mmap
    {281, SyscallKind::exec},             // execveat
});

// struct rt_sigframe is a siginfo, then a ucontext whose sigcontext starts with the fault address.
Address contextAtSigreturn(const Registers& registers) { return registers[kArch.sp] + 128 + 176 + 8; }

Address contextAtHandler(const Registers& registers, const GuestMemory& /*memory*/) {
  return contextAtSigreturn(registers);
}

constexpr auto kSignalTrampolines = std::to_array<std::string_view>({
    {"\x68\x11\x80\xd2\x01\0\0\xd4", 8},  // mov x8, #139; svc #0
});

}  // namespace

extern const Execution kExecution{
    .arch = kArch,
    .qemuName = "aarch64",
    // Arm's own algorithm for pointer authentication is very slow to emulate.
    .qemuCpu = "max,pauth-impdef=on",
    .triplet = "aarch64-linux-gnu",
    .logStart = "PC=",
    .logOrder = kDwarfRegs<32, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                           22, 23, 24, 25, 26, 27, 28, 29, 30, 31>,
    .decode = decode,
    .linkRegister = DwarfReg{30},
    .inferRegisters = inferVectorLength,
    .syscallNumber = DwarfReg{8},
    .syscallArguments = kDwarfRegs<0, 1>,
    .syscalls = kSyscalls,
    .contextAtHandler = contextAtHandler,
    .contextAtSigreturn = contextAtSigreturn,
    .contextOrder = kDwarfRegs<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                               22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32>,
    // The frame record comes last, behind up to 9 KiB of vector registers.
    .signalFrameBytes = 10240,
    .signalTrampolines = kSignalTrampolines,
};

}  // namespace unwindcheck::aarch64
