#include "arch/x86_family/decoder.hpp"

#include <Zydis/Zydis.h>

#include <algorithm>
#include <cstring>

namespace unwindcheck::x86_family {
namespace {

using Operands = std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT>;

bool isSp(ZydisRegister reg) { return reg == ZYDIS_REGISTER_RSP || reg == ZYDIS_REGISTER_ESP; }

bool isSp(const ZydisDecodedOperand& operand) {
  return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && isSp(operand.reg.value);
}

bool loadsSp(const ZydisDecodedInstruction& decoded, const Operands& operands) {
  switch (decoded.mnemonic) {
    case ZYDIS_MNEMONIC_LEAVE:
      return true;
    case ZYDIS_MNEMONIC_LEA:
      return isSp(operands[0]) && !isSp(operands[1].mem.base);
    case ZYDIS_MNEMONIC_XCHG:
      return isSp(operands[0]) || isSp(operands[1]);
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_POP:
      return isSp(operands[0]);
    default:
      return decoded.meta.category == ZYDIS_CATEGORY_CMOV && isSp(operands[0]);
  }
}

Flow flowOf(const ZydisDecodedInstruction& decoded, const Operands& operands) {
  const bool is64Bit = decoded.machine_mode == ZYDIS_MACHINE_MODE_LONG_64;
  switch (decoded.mnemonic) {
    case ZYDIS_MNEMONIC_CALL:
      return Flow::call;
    case ZYDIS_MNEMONIC_RET:
      return Flow::ret;
    case ZYDIS_MNEMONIC_JMP:
      return operands[0].type == ZYDIS_OPERAND_TYPE_IMMEDIATE ? Flow::branch : Flow::jump;
    case ZYDIS_MNEMONIC_SYSCALL:
    case ZYDIS_MNEMONIC_SYSENTER:
      return Flow::syscall;
    case ZYDIS_MNEMONIC_INT:
      if (operands[0].imm.value.u == 3) return Flow::trap;
      // In 64-bit code `int $0x80` takes another table of numbers.
      return operands[0].imm.value.u == 0x80 && !is64Bit ? Flow::syscall : Flow::next;
    case ZYDIS_MNEMONIC_INT3:
      return Flow::trap;
    default:
      return decoded.meta.category == ZYDIS_CATEGORY_COND_BR ? Flow::branch : Flow::next;
  }
}

Instruction decode(ByteView code, ZydisMachineMode mode, ZydisStackWidth width) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, mode, width);
  ZydisDecodedInstruction decoded;
  Operands operands{};
  if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, code.data(), code.size(), &decoded, operands.data())))
    return {};

  Instruction instruction{
      .size = decoded.length, .flow = flowOf(decoded, operands), .loadsSp = loadsSp(decoded, operands)};
  if (instruction.flow == Flow::ret && decoded.operand_count_visible == 1) {
    instruction.poppedBytes = static_cast<std::uint16_t>(operands[0].imm.value.u);
  }
  // In the 32-bit vDSO a fast system call comes back behind an `int $0x80`, which only a restart would run.
  constexpr std::string_view kRestart = "\xcd\x80";
  const bool isFastSyscall = instruction.flow == Flow::syscall && decoded.mnemonic != ZYDIS_MNEMONIC_INT;
  if (isFastSyscall && mode == ZYDIS_MACHINE_MODE_LEGACY_32 &&
      asText(code.subspan(decoded.length)).starts_with(kRestart))
    instruction.size = static_cast<std::uint8_t>(decoded.length + kRestart.size());
  std::memcpy(&instruction.encoding, code.data(),
              std::min<std::size_t>(decoded.length, sizeof instruction.encoding));
  return instruction;
}

}  // namespace

Instruction decode32(ByteView code) {
  return decode(code, ZYDIS_MACHINE_MODE_LEGACY_32, ZYDIS_STACK_WIDTH_32);
}
Instruction decode64(ByteView code) { return decode(code, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64); }

}  // namespace unwindcheck::x86_family
