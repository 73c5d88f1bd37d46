#include "arch/execution.hpp"

#include <sched.h>

#include <algorithm>

#include "arch/folders.hpp"

namespace unwindcheck {

#define DECLARE(folder)              \
  namespace folder {                 \
  extern const Execution kExecution; \
  }
UNWINDCHECK_EACH_ARCH(DECLARE)

const Execution& executionOf(const Arch& arch) {
#define LIST(folder) &folder::kExecution,
  static constexpr std::array executions{UNWINDCHECK_EACH_ARCH(LIST)};
  return **std::ranges::find(executions, &arch, [](const Execution* execution) { return &execution->arch; });
}

std::optional<Word> GuestMemory::readWord(const Arch& arch, Address address) const {
  Word value = 0;
  if (read(address, {reinterpret_cast<std::uint8_t*>(&value), arch.wordSize}) != arch.wordSize)
    return std::nullopt;
  return value;
}

SyscallKind Execution::syscallKind(const Registers& registers) const {
  const auto found = std::ranges::find(syscalls, registers[syscallNumber], &Syscall::number);
  if (found == syscalls.end()) return SyscallKind::other;
  const bool startsProcess =
      found->kind == SyscallKind::clone && (registers[syscallArguments[0]] & CLONE_THREAD) == 0;
  return startsProcess ? SyscallKind::fork : found->kind;
}

std::optional<Registers> Execution::readContext(const GuestMemory& memory, Address address) const {
  Bytes bytes(contextOrder.size() * arch.wordSize);
  if (memory.read(address, bytes) != bytes.size()) return std::nullopt;
  Registers registers;
  for (std::size_t i = 0; i < contextOrder.size(); ++i) {
    if (contextOrder[i] == DwarfReg{kUnusedSlot}) continue;
    std::copy_n(&bytes[i * arch.wordSize], arch.wordSize,
                reinterpret_cast<std::uint8_t*>(&registers[contextOrder[i]]));
  }
  return registers;
}

std::optional<Address> Execution::returnAddressAtEntry(const Registers& registers,
                                                       const GuestMemory& memory) const {
  return linkRegister ? registers[*linkRegister] : memory.readWord(arch, registers[arch.sp]);
}

}  // namespace unwindcheck
