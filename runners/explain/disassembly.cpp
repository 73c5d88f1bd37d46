#include "explain/disassembly.hpp"

#include "arch/syntax.hpp"

namespace unwindcheck {

std::vector<DisassembledInstruction> disassemble(const Arch& arch, ByteView code, Address address,
                                                 std::size_t size) {
  std::vector<DisassembledInstruction> instructions;
  for (std::size_t offset = 0; offset < std::min(size, code.size()); offset += instructions.back().size) {
    InstructionText spelt = spellInstruction(arch, code.subspan(offset), address + offset);
    instructions.push_back({address + offset, spelt.size, std::move(spelt.text)});
  }
  return instructions;
}

std::vector<DisassembledInstruction> disassemble(const ElfImage& image, Address start, Address end,
                                                 Address bias) {
  return disassemble(image.arch(), image.bytesFrom(start), start + bias, end > start ? end - start : 0);
}

}  // namespace unwindcheck
