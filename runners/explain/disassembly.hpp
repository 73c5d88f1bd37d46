#pragma once

#include "recording/elf_image.hpp"

namespace unwindcheck {

struct DisassembledInstruction {
  Address address = 0;
  std::size_t size = 0;
  // Bytes that are no known instruction come as a directive: ".byte 0x06", ".inst 0x043f57df".
  std::string text;

  bool operator==(const DisassembledInstruction&) const = default;
};

// The instructions that start in the first `size` bytes of `code`, which lies at `address`.
std::vector<DisassembledInstruction> disassemble(const Arch& arch, ByteView code, Address address,
                                                 std::size_t size);

// The instructions that start between two link-time addresses, as far as the file has them. Addresses in the
// result and in its text are `bias` higher.
std::vector<DisassembledInstruction> disassemble(const ElfImage& image, Address start, Address end,
                                                 Address bias = 0);

}  // namespace unwindcheck
