// How Linux shows a stopped thread to a debugger: in a core file, through ptrace, and through a GDB stub.
#pragma once

#include <vector>

#include "arch/arch.hpp"
#include "support/bytes.hpp"

namespace unwindcheck {

// A note of a core file whose owner is "LINUX".
struct RegisterNote {
  std::uint32_t type;
  Bytes content;
};

struct DescribedRegister {
  std::string name;
  std::size_t bytes;
  // Without one, it has the sample's value if Arch::registers has its name, and else is 0.
  std::optional<Word> value;
};

// A group of registers in GDB's target description.
struct TargetFeature {
  std::string_view name;
  std::vector<DescribedRegister> registers;

  // Names are separated by spaces.
  TargetFeature& add(std::string_view names, std::size_t bytes, std::optional<Word> value = {});
  // prefix0, prefix1 and so on.
  TargetFeature& addSeries(std::string_view prefix, int count, std::size_t bytes);
};

struct SyscallConvention {
  std::string_view instruction;
  DwarfReg number;
  std::array<DwarfReg, 6> arguments;
  DwarfReg result;
};

struct Debugging {
  const Arch& arch;
  // The words of the register set NT_PRSTATUS, by name.
  std::span<const std::string_view> generalRegisters;
  // The size of __kernel_uid_t, which moves the later fields of NT_PRPSINFO.
  std::size_t userIdBytes = 4;
  // AT_HWCAP and further notes, as far as they decide which registers a debugger expects.
  Word hardwareCapabilities = 0;
  std::vector<RegisterNote> (*registerNotes)(const Registers&, Word signatureMask);

  std::string_view gdbArchitecture;
  std::string_view llvmTriple;
  std::vector<TargetFeature> (*features)(const Registers&, Word signatureMask);

  SyscallConvention syscalls;

  std::size_t registerSetBytes() const { return generalRegisters.size() * arch.wordSize; }
  // Both leave alone what only one side has.
  void store(const Registers& registers, std::span<std::uint8_t> registerSet) const;
  void load(ByteView registerSet, Registers& registers) const;
};

const Debugging& debuggingOf(const Arch& arch);

// Null if no sample holds that register.
const RegisterInfo* findRegisterNamed(const Arch& arch, std::string_view name);

}  // namespace unwindcheck
