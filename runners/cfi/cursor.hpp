// The primitive encodings of call frame information.
#pragma once

#include <optional>

#include "cfi/misreading.hpp"
#include "recording/elf_image.hpp"
#include "support/wire.hpp"

namespace unwindcheck::cfi {

// Bytes of a table, with what their pointers are relative to. Addresses are link-time addresses.
struct TableBytes {
  ByteView bytes;
  Address address = 0;
  unsigned wordSize = 8;
  std::optional<Address> textBase;
  std::optional<Address> dataBase;
  // Where indirect pointers lead.
  const ElfImage* image = nullptr;
  // Null unless coverage is being measured.
  Misreading* misreading = nullptr;

  bool misreads(Feature::Kind kind, Word code = 0) const {
    return misreading != nullptr && misreading->strikes({kind, code});
  }
};

// The low `size` bytes of `value` as a signed number.
constexpr std::int64_t signExtend(Word value, unsigned size) {
  const unsigned unused = 64 - 8 * size;
  return static_cast<std::int64_t>(value << unused) >> unused;
}

// At most 8 bytes as a number.
inline Word littleEndian(ByteView bytes) {
  Word value = 0;
  // Sizes known to the compiler become single loads.
  if (bytes.size() == 8) {
    std::memcpy(&value, bytes.data(), 8);
  } else if (bytes.size() == 4) {
    std::memcpy(&value, bytes.data(), 4);
  } else {
    std::memcpy(&value, bytes.data(), bytes.size());
  }
  return value;
}

// Reads a part of a table. Whatever would leave that part, or has no meaning, throws an Error. Signed numbers
// come in two's complement, so that arithmetic on hostile ones only wraps.
class Cursor {
 public:
  Cursor(const TableBytes& table, ByteView part) : table_(&table), in_(part) {}
  Cursor(const TableBytes& table, std::uint64_t offset) : Cursor(table, table.bytes) { bytes(offset); }

  std::uint8_t byte() { return in_.raw(1)[0]; }
  ByteView bytes(std::uint64_t count) { return in_.raw(count); }
  Word unsignedOf(unsigned size) { return littleEndian(bytes(size)); }
  Word signedOf(unsigned size) { return signExtend(unsignedOf(size), size); }
  Word uleb() { return leb(false); }
  Word sleb() { return leb(true); }
  // A ULEB128 length, and that many bytes.
  ByteView block() { return bytes(uleb()); }

  // In a DW_EH_PE encoding.
  Address pointer(std::uint8_t encoding, std::optional<Address> function = {});
  // The same as it is stored: with no base added, and not followed.
  Word storedPointer(std::uint8_t encoding);

  std::uint64_t offset() const { return rest().data() - table_->bytes.data(); }
  ByteView rest() const { return in_.rest(); }
  bool atEnd() const { return in_.atEnd(); }

 private:
  Word leb(bool isSigned);
  Word inFormat(std::uint8_t encoding);
  bool misreads(std::uint8_t part) const { return table_->misreads(Feature::Kind::encoding, part); }
  Address address() const { return table_->address + offset(); }
  Word wrap(Word value) const { return value & (~Word{0} >> (64 - 8 * table_->wordSize)); }

  const TableBytes* table_;
  WireReader in_;
};

}  // namespace unwindcheck::cfi
