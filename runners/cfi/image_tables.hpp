#pragma once

#include "cfi/row.hpp"

namespace unwindcheck::cfi {

// The call frame information of one image, which must outlive it. Rows are worked out when first asked for.
class ImageTables {
 public:
  explicit ImageTables(const ElfImage& image, Misreading* misreading = nullptr);

  // The row for a link-time address, from .eh_frame or else from .debug_frame; null when no FDE covers it.
  // A damaged section might have covered any address, so then the row is a malformed one, never null.
  const Row* findRow(Address address);

 private:
  struct Function {
    Fde fde;
    // By their ends.
    std::map<Address, Row> rows;
  };
  // By address.
  using Index = std::vector<Function>;

  std::vector<Fde> readEhFrame();
  std::vector<Fde> readSearchTable(Cursor& in, std::uint64_t count, std::uint8_t encoding);
  std::vector<Fde> readDebugFrame();
  std::vector<Fde> readAll(FrameSection& section);
  TableBytes tableOf(ByteView bytes, Address address) const;
  Index makeIndex(std::vector<Fde> (ImageTables::*read)());
  const Row* findIn(Index& index, Address address);

  const ElfImage& image_;
  Misreading* misreading_;
  Bytes uncompressed_;
  std::optional<FrameSection> ehFrame_;
  std::optional<FrameSection> debugFrame_;
  std::optional<Index> ehFrameIndex_;
  std::optional<Index> debugFrameIndex_;
  // It has a flaw once a section has proved damaged.
  Row damage_;
};

}  // namespace unwindcheck::cfi
