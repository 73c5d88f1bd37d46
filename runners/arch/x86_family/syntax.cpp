#include "arch/x86_family/syntax.hpp"

#include <Zydis/Zydis.h>

namespace unwindcheck::x86_family {
namespace {

ZydisFormatter makeFormatter() {
  ZydisFormatter formatter;
  ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_ATT);
  ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  for (const auto property : {ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE, ZYDIS_FORMATTER_PROP_DISP_PADDING,
                              ZYDIS_FORMATTER_PROP_IMM_PADDING}) {
    ZydisFormatterSetProperty(&formatter, property, ZYDIS_PADDING_DISABLED);
  }
  return formatter;
}

InstructionText spell(ByteView code, Address address, ZydisMachineMode mode, ZydisStackWidth width) {
  static const ZydisFormatter formatter = makeFormatter();
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, mode, width);
  ZydisDecodedInstruction decoded;
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands{};
  std::array<char, 256> text{};
  if (ZYAN_FAILED(ZydisDecoderDecodeFull(&decoder, code.data(), code.size(), &decoded, operands.data())) ||
      ZYAN_FAILED(ZydisFormatterFormatInstruction(&formatter, &decoded, operands.data(),
                                                  decoded.operand_count_visible, text.data(), text.size(),
                                                  address, nullptr))) {
    return spellByte(code);
  }
  return {decoded.length, text.data()};
}

}  // namespace

InstructionText spell32(ByteView code, Address address) {
  return spell(code, address, ZYDIS_MACHINE_MODE_LEGACY_32, ZYDIS_STACK_WIDTH_32);
}

InstructionText spell64(ByteView code, Address address) {
  return spell(code, address, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
}

}  // namespace unwindcheck::x86_family
