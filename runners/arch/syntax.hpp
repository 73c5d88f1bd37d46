// How an architecture's instructions are written for people.
#pragma once

#include "arch/arch.hpp"
#include "support/bytes.hpp"

namespace unwindcheck {

struct InstructionText {
  // Never 0: bytes that are no known instruction come as a directive, such as ".byte 0x06".
  std::size_t size = 0;
  std::string text;
};

// The instruction at the start of `code`, which is not empty and lies at `address`.
InstructionText spellInstruction(const Arch& arch, ByteView code, Address address);

// For the architectures' folders: the first byte of `code` as data.
InstructionText spellByte(ByteView code);

}  // namespace unwindcheck
