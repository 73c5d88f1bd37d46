#include "cfi/image_tables.hpp"

#include <dwarf.h>

#include <algorithm>

#include "recording/debug_frame.hpp"

namespace unwindcheck::cfi {
namespace {

std::optional<Address> addressOf(const ElfImage::Section* section) {
  return section != nullptr ? std::optional(section->address) : std::nullopt;
}

}  // namespace

ImageTables::ImageTables(const ElfImage& image, Misreading* misreading)
    : image_(image), misreading_(misreading) {}

TableBytes ImageTables::tableOf(ByteView bytes, Address address) const {
  // _GLOBAL_OFFSET_TABLE_ is at the start of .got.plt, where the linker makes one.
  const ElfImage::Section* got = image_.findSection(".got.plt");
  return {.bytes = bytes,
          .address = address,
          .wordSize = image_.arch().wordSize,
          .textBase = addressOf(image_.findSection(".text")),
          .dataBase = addressOf(got != nullptr ? got : image_.findSection(".got")),
          .image = &image_,
          .misreading = misreading_};
}

std::vector<Fde> ImageTables::readAll(FrameSection& section) {
  std::vector<Fde> fdes;
  if (!section.readAll(fdes)) damage_.flaw = "a CIE or an FDE cannot be read";
  return fdes;
}

// Unwinders find FDEs through the search table, so a fault in it is a fault of the tables.
std::vector<Fde> ImageTables::readSearchTable(Cursor& in, std::uint64_t count, std::uint8_t encoding) {
  std::vector<Fde> fdes;
  Address previous = 0;
  for (std::uint64_t i = 0; i < count; ++i) {
    const Address start = in.pointer(encoding);
    const Address entry = in.pointer(encoding);
    if (start < std::exchange(previous, start)) throw Error("the search table is not sorted");
    try {
      const Fde fde = ehFrame_->fdeAt(entry);
      if (fde.start != start) throw Error("the search table and the FDE at {:#x} disagree", entry);
      fdes.push_back(fde);
    } catch (const Error& error) {
      damage_.flaw = error.what();
    }
  }
  return fdes;
}

std::vector<Fde> ImageTables::readEhFrame() {
  const ElfImage::Section* section = image_.findSection(".eh_frame");
  const std::optional<ElfImage::Segment>& segment = image_.ehFrameHeader();
  if (!segment || segment->fileSize == 0) {
    if (section == nullptr) return {};
    return readAll(ehFrame_.emplace(SectionFormat::ehFrame, tableOf(section->bytes, section->address)));
  }

  TableBytes header = tableOf(image_.bytes().subspan(segment->offset, segment->fileSize), segment->address);
  header.dataBase = segment->address;
  Cursor in(header, header.bytes);
  if (in.byte() != 1) throw Error(".eh_frame_hdr has an unknown version");
  const std::uint8_t startEncoding = in.byte();
  const std::uint8_t countEncoding = in.byte();
  const std::uint8_t tableEncoding = in.byte();
  const Address start = in.pointer(startEncoding);
  const ByteView bytes = addressOf(section) == start ? section->bytes : image_.bytesFrom(start);
  ehFrame_.emplace(SectionFormat::ehFrame, tableOf(bytes, start));
  if (countEncoding == DW_EH_PE_omit || tableEncoding == DW_EH_PE_omit) return readAll(*ehFrame_);
  const std::uint64_t count = in.pointer(countEncoding);
  return readSearchTable(in, count, tableEncoding);
}

std::vector<Fde> ImageTables::readDebugFrame() {
  uncompressed_ = debugFrameOf(image_);
  return readAll(debugFrame_.emplace(SectionFormat::debugFrame, tableOf(uncompressed_, 0)));
}

ImageTables::Index ImageTables::makeIndex(std::vector<Fde> (ImageTables::*read)()) {
  Index index;
  try {
    for (const Fde& fde : (this->*read)()) {
      // Linkers leave the FDE of a discarded function at address zero.
      if (fde.size != 0 && fde.start != 0) index.push_back({fde});
    }
  } catch (const Error& error) {
    damage_.flaw = error.what();
  }
  std::ranges::stable_sort(index, {}, [](const Function& function) { return function.fde.start; });
  return index;
}

const Row* ImageTables::findIn(Index& index, Address address) {
  const auto after = std::ranges::upper_bound(index, address, {},
                                              [](const Function& function) { return function.fde.start; });
  if (after == index.begin()) return nullptr;
  auto& [fde, rows] = *std::prev(after);
  if (address - fde.start >= fde.size) return nullptr;

  const auto known = rows.upper_bound(address);
  if (known != rows.end() && known->second.start <= address) return &known->second;
  Row row = rowAt(image_.arch(), fde, address);
  const Address end = row.end;
  return &rows.emplace(end, std::move(row)).first->second;
}

const Row* ImageTables::findRow(Address address) {
  if (!ehFrameIndex_) ehFrameIndex_ = makeIndex(&ImageTables::readEhFrame);
  if (const Row* row = findIn(*ehFrameIndex_, address)) return row;
  if (!debugFrameIndex_) debugFrameIndex_ = makeIndex(&ImageTables::readDebugFrame);
  if (const Row* row = findIn(*debugFrameIndex_, address)) return row;
  return damage_.flaw.empty() ? nullptr : &damage_;
}

}  // namespace unwindcheck::cfi
