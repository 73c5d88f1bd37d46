// What the tracers need to know of an architecture: calls, returns, system calls and signals under Linux.
#pragma once

#include <optional>

#include "arch/arch.hpp"
#include "support/bytes.hpp"

namespace unwindcheck {

enum class Flow : std::uint8_t {
  // Falls through or faults.
  next,
  // To a target in the instruction, perhaps conditionally.
  branch,
  // To a target in a register or in memory.
  jump,
  call,
  ret,
  syscall,
  // Raises SIGTRAP.
  trap,
};

enum class Exclusive : std::uint8_t { no, load, store };

constexpr std::size_t kMaxInstructionBytes = 15;

struct Instruction {
  // 0 for bytes that are no instruction.
  std::uint8_t size = 0;
  Flow flow = Flow::next;
  // SP gets a value from elsewhere, as opposed to moving by some amount.
  bool loadsSp = false;
  // An end of a load-linked/store-conditional pair.
  Exclusive exclusive = Exclusive::no;
  // The argument bytes that a return removes.
  std::uint16_t poppedBytes = 0;
  // The first 8 bytes.
  std::uint64_t encoding = 0;
};

enum class SyscallKind : std::uint8_t {
  other,
  sigreturn,
  // The second argument points at the handler's address.
  sigaction,
  changesMappings,
  fork,
  // Starts a thread, or counts as a fork, by the flags in the first argument.
  clone,
  exec,
};

struct Syscall {
  Word number;
  SyscallKind kind;
};

class GuestMemory {
 public:
  virtual ~GuestMemory() = default;
  // Returns how many bytes could be read before the first that could not.
  virtual std::size_t read(Address address, std::span<std::uint8_t> into) const = 0;

  std::optional<Word> readWord(const Arch& arch, Address address) const;
};

struct Execution {
  const Arch& arch;
  // As in qemu-NAME.
  std::string_view qemuName;
  // Empty for QEMU's default.
  std::string_view qemuCpu;
  // Debian's cross libraries are in /usr/TRIPLET.
  std::string_view triplet;
  // QEMU's `-d cpu` log: how an entry starts, and the registers whose values follow each `=`.
  std::string_view logStart;
  std::span<const DwarfReg> logOrder;

  Instruction (*decode)(ByteView code);
  // Where a call leaves the return address; on the stack if there is none.
  std::optional<DwarfReg> linkRegister;
  // Sets registers that no tracer can read from what the instruction between two states did. May be null.
  void (*inferRegisters)(const Instruction&, const Registers& before, Registers& after) = nullptr;

  DwarfReg syscallNumber;
  std::array<DwarfReg, 2> syscallArguments;
  std::span<const Syscall> syscalls;

  // The address of the interrupted registers in the kernel's signal frame, and their order there.
  Address (*contextAtHandler)(const Registers&, const GuestMemory&);
  Address (*contextAtSigreturn)(const Registers&);
  std::span<const DwarfReg> contextOrder;
  // How much of a signal frame an unwinder may need.
  std::size_t signalFrameBytes;
  // The code that a signal handler returns to, in each of its usual forms.
  std::span<const std::string_view> signalTrampolines;

  // What a call pushes.
  unsigned returnSlot() const { return linkRegister ? 0 : arch.wordSize; }
  SyscallKind syscallKind(const Registers& registers) const;
  std::optional<Registers> readContext(const GuestMemory& memory, Address address) const;
  // The return address at a function's first instruction.
  std::optional<Address> returnAddressAtEntry(const Registers& registers, const GuestMemory& memory) const;
};

const Execution& executionOf(const Arch& arch);

template <std::uint8_t... Numbers>
constexpr std::array<DwarfReg, sizeof...(Numbers)> kDwarfRegs{DwarfReg{Numbers}...};

// Fills a place in Execution::contextOrder that holds nothing of interest.
constexpr std::uint8_t kUnusedSlot = kRegisterSlots;

}  // namespace unwindcheck
