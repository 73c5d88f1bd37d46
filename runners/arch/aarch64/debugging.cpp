#include "arch/debugging.hpp"

#include <elf.h>

#include "support/wire.hpp"

namespace unwindcheck::aarch64 {

extern const Arch kArch;

namespace {

using namespace std::string_view_literals;

// struct user_pt_regs
constexpr auto kGeneralRegisters = std::to_array<std::string_view>(
    {"x0",  "x1",  "x2",  "x3",  "x4",  "x5",  "x6",  "x7",  "x8",  "x9",    "x10", "x11",
     "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21",   "x22", "x23",
     "x24", "x25", "x26", "x27", "x28", "x29", "x30", "sp",  "pc",  "pstate"});

constexpr Word kHasSve = Word{1} << 22;
constexpr Word kHasPointerAuthentication = Word{1} << 30;
constexpr DwarfReg kVg{46};
constexpr std::size_t kQemuVectorBytes = 64;
constexpr std::size_t kMaxVectorBytes = 256;

// A sample holds the length only once the program has used it. Signal frames state it in any case, and gdb
// rejects those that disagree with the thread.
std::size_t vectorBytes(const Registers& registers) {
  const Word granules = registers[kVg];
  const bool isValid = granules != 0 && granules % 2 == 0 && granules <= kMaxVectorBytes / 8;
  return isValid ? static_cast<std::size_t>(8 * granules) : kQemuVectorBytes;
}

// struct user_sve_header, and then a zeroed struct user_fpsimd_state.
Bytes sveState(const Registers& registers) {
  constexpr std::uint32_t kSize = 16 + 528;
  const auto length = static_cast<std::uint16_t>(vectorBytes(registers));
  WireWriter header;
  header.fixed(std::array{kSize, kSize});
  header.fixed(std::array{length, length});
  Bytes state(header.bytes().begin(), header.bytes().end());
  state.resize(kSize);
  return state;
}

std::vector<RegisterNote> registerNotes(const Registers& registers, Word signatureMask) {
  WireWriter masks;
  masks.fixed(std::array{signatureMask, signatureMask});
  return {{NT_ARM_SVE, sveState(registers)}, {NT_ARM_PAC_MASK, {masks.bytes().begin(), masks.bytes().end()}}};
}

std::vector<TargetFeature> features(const Registers& registers, Word signatureMask) {
  const std::size_t length = vectorBytes(registers);
  return {
      TargetFeature{"org.gnu.gdb.aarch64.core"}.addSeries("x", 31, 8).add("sp pc", 8).add("cpsr", 4),
      TargetFeature{"org.gnu.gdb.aarch64.sve"}
          .addSeries("z", 32, length)
          .add("fpsr fpcr", 4)
          .addSeries("p", 16, length / 8)
          .add("ffr", length / 8)
          .add("vg", 8, length / 8),
      TargetFeature{"org.gnu.gdb.aarch64.pauth"}.add("pauth_dmask pauth_cmask", 8, signatureMask),
      // lldb's names for the same.
      TargetFeature{"org.llvm.lldb.aarch64.pauth"}.add("data_mask code_mask", 8, signatureMask),
  };
}

}  // namespace

extern const Debugging kDebugging{
    .arch = kArch,
    .generalRegisters = kGeneralRegisters,
    .hardwareCapabilities = kHasSve | kHasPointerAuthentication,
    .registerNotes = registerNotes,
    .gdbArchitecture = "aarch64",
    .llvmTriple = "aarch64-unknown-linux-gnu",
    .features = features,
    .syscalls = {.instruction = "\x01\x00\x00\xd4"sv,  // svc #0
                 .number = DwarfReg{8},
                 .arguments = {DwarfReg{0}, DwarfReg{1}, DwarfReg{2}, DwarfReg{3}, DwarfReg{4}, DwarfReg{5}},
                 .result = DwarfReg{0}},
};

}  // namespace unwindcheck::aarch64
