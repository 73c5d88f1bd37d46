// The entries of .eh_frame (LSB Core, "Exception Frames") and .debug_frame (DWARF 5, section 6.4.1).
#pragma once

#include <map>

#include "cfi/cursor.hpp"

namespace unwindcheck::cfi {

struct Cie {
  // The section that it is in.
  const TableBytes* table = nullptr;
  std::uint8_t version = 0;
  std::string_view augmentation;
  std::uint8_t segmentSelectorSize = 0;
  Word codeAlignment = 0;
  Word dataAlignment = 0;
  Word returnColumn = 0;
  // DW_EH_PE_absptr unless the augmentation gives another.
  std::uint8_t pointerEncoding = 0;
  // The caller of such a frame was interrupted: its PC is no return address.
  bool signalFrame = false;
  ByteView instructions;
};

struct Fde {
  const Cie* cie = nullptr;
  Address start = 0;
  std::uint64_t size = 0;
  ByteView instructions;
};

enum class SectionFormat { ehFrame, debugFrame };

// The FDEs that it gives point into it.
class FrameSection {
 public:
  FrameSection(SectionFormat format, const TableBytes& table) : format_(format), table_(table) {}
  FrameSection(const FrameSection&) = delete;
  FrameSection& operator=(const FrameSection&) = delete;

  // Throws unless a well-formed FDE starts there.
  Fde fdeAt(Address address);
  // Appends every well-formed FDE, and tells whether all entries were well-formed.
  bool readAll(std::vector<Fde>& fdes);

 private:
  struct Entry {
    // Only an FDE has one.
    std::optional<std::uint64_t> cieOffset;
    // What follows the CIE id or pointer.
    ByteView body;
  };

  // Nothing for an entry of length zero.
  std::optional<Entry> readEntry(Cursor& in) const;
  const Cie& cieAt(std::uint64_t offset);
  Fde parseFde(std::uint64_t cieOffset, ByteView body);

  SectionFormat format_;
  TableBytes table_;
  std::map<std::uint64_t, Cie> cies_;
};

}  // namespace unwindcheck::cfi
