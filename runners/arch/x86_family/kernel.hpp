// What Linux on x86_64 and on i686 have in common.
#pragma once

#include "arch/kernel.hpp"

namespace unwindcheck::x86_family {

constexpr std::array<std::uint8_t, 1> kRet{0xc3};
constexpr std::uint32_t kInterruptFlag = 0x200;

// iret, and iretq with its REX.W.
inline bool isIret(const Instruction& instruction) {
  return instruction.encoding == 0xcf || instruction.encoding == 0xcf48;
}

// The processor has pushed the PC, and behind it perhaps an error code.
template <const Arch& Mode>
bool isFaultOf(Address pc, const Registers& now, const GuestMemory& memory) {
  const Address sp = now[Mode.sp];
  return memory.readWord(Mode, sp) == pc || memory.readWord(Mode, sp + Mode.wordSize) == pc;
}

}  // namespace unwindcheck::x86_family
