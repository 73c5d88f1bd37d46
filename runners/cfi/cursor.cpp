#include "cfi/cursor.hpp"

#include <dwarf.h>

namespace unwindcheck::cfi {
namespace {

constexpr std::uint8_t kFormatBits = 0x0f;
constexpr std::uint8_t kBaseBits = 0x70;
// Assemblers may pad a number, so the limit is well above the 10 bytes that 64 bits need.
constexpr unsigned kMaxLebBytes = 32;

}  // namespace

Word Cursor::leb(bool isSigned) {
  Word value = 0;
  for (unsigned shift = 0; shift < 7 * kMaxLebBytes; shift += 7) {
    const std::uint8_t next = byte();
    if (shift < 64) value |= Word{next & 0x7fU} << shift;
    if (next >= 0x80) continue;
    if (isSigned && (next & 0x40) != 0 && shift + 7 < 64) value |= ~Word{0} << (shift + 7);
    return value;
  }
  throw Error("a LEB128 number does not end");
}

Word Cursor::storedPointer(std::uint8_t encoding) {
  if ((encoding & kBaseBits) == DW_EH_PE_aligned && !misreads(DW_EH_PE_aligned))
    bytes((0 - address()) % table_->wordSize);
  return inFormat(encoding) + (misreads(encoding & kFormatBits) ? 1 : 0);
}

Word Cursor::inFormat(std::uint8_t encoding) {
  switch (encoding & kFormatBits) {
    case DW_EH_PE_absptr:
      return unsignedOf(table_->wordSize);
    case DW_EH_PE_uleb128:
      return wrap(uleb());
    case DW_EH_PE_udata2:
      return unsignedOf(2);
    case DW_EH_PE_udata4:
      return unsignedOf(4);
    case DW_EH_PE_udata8:
      return wrap(unsignedOf(8));
    case DW_EH_PE_signed:
      return wrap(signedOf(table_->wordSize));
    case DW_EH_PE_sleb128:
      return wrap(sleb());
    case DW_EH_PE_sdata2:
      return wrap(signedOf(2));
    case DW_EH_PE_sdata4:
      return wrap(signedOf(4));
    case DW_EH_PE_sdata8:
      return wrap(signedOf(8));
    default:
      throw Error("pointer encoding {:#x} has an unknown format", encoding);
  }
}

Address Cursor::pointer(std::uint8_t encoding, std::optional<Address> function) {
  std::optional<Address> base;
  switch (encoding & kBaseBits) {
    case DW_EH_PE_absptr:
    case DW_EH_PE_aligned:
      base = 0;
      break;
    case DW_EH_PE_pcrel:
      base = address();
      break;
    case DW_EH_PE_textrel:
      base = table_->textBase;
      break;
    case DW_EH_PE_datarel:
      base = table_->dataBase;
      break;
    case DW_EH_PE_funcrel:
      base = function;
      break;
    default:
      break;
  }
  if (!base) throw Error("pointer encoding {:#x} has no base here", encoding);
  if (*base != 0 && misreads(encoding & kBaseBits)) base = 0;
  const Address direct = wrap(*base + storedPointer(encoding));
  if ((encoding & DW_EH_PE_indirect) == 0 || misreads(DW_EH_PE_indirect)) return direct;

  const ByteView target = table_->image != nullptr ? table_->image->bytesFrom(direct) : ByteView{};
  if (target.size() < table_->wordSize) throw Error("an indirect pointer leads out of the image");
  return littleEndian(target.first(table_->wordSize));
}

}  // namespace unwindcheck::cfi
