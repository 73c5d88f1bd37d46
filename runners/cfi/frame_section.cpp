#include "cfi/frame_section.hpp"

#include <dwarf.h>

namespace unwindcheck::cfi {
namespace {

constexpr std::size_t kMaxAugmentation = 16;

std::string_view readAugmentation(Cursor& in) {
  const std::size_t length = asText(in.rest()).substr(0, kMaxAugmentation).find('\0');
  if (length == std::string_view::npos) throw Error("a CIE's augmentation does not end");
  return asText(in.bytes(length + 1).first(length));
}

void applyAugmentation(Cie& cie, Cursor& in) {
  if (cie.augmentation == "eh") return;
  const bool sized = cie.augmentation.starts_with('z');
  Cursor data(*cie.table, sized ? in.block() : in.bytes(0));
  for (const char letter : cie.augmentation.substr(sized ? 1 : 0)) {
    if (cie.table->misreads(Feature::Kind::augmentation, letter)) continue;
    switch (letter) {
      case 'R':
        cie.pointerEncoding = data.byte();
        break;
      case 'L':
        data.byte();
        break;
      case 'P':
        if (const std::uint8_t encoding = data.byte(); encoding != DW_EH_PE_omit)
          data.storedPointer(encoding);
        break;
      case 'S':
        cie.signalFrame = true;
        break;
      // The signing key and a tagged stack change nothing for one who only reads.
      case 'B':
      case 'G':
        break;
      default:
        // The size lets a reader pass over what it does not know.
        if (sized) return;
        throw Error("a CIE has an unknown augmentation");
    }
  }
}

// One that lays the same CIE out in another way.
std::uint8_t otherVersion(std::uint8_t version) {
  if (version == 3) return 1;
  return version == 4 ? 3 : 4;
}

Cie parseCie(const TableBytes& table, ByteView body) {
  Cursor in(table, body);
  Cie cie{.table = &table, .version = in.byte()};
  if (cie.version != 1 && cie.version != 3 && cie.version != 4) {
    throw Error("a CIE has the unknown version {}", cie.version);
  }
  if (table.misreads(Feature::Kind::version, cie.version)) cie.version = otherVersion(cie.version);
  cie.augmentation = readAugmentation(in);
  if (cie.augmentation == "eh") in.bytes(table.wordSize);
  if (cie.version == 4) {
    if (in.byte() != table.wordSize) throw Error("a CIE's address size is not that of the image");
    cie.segmentSelectorSize = in.byte();
  }
  cie.codeAlignment = in.uleb();
  cie.dataAlignment = in.sleb();
  cie.returnColumn = cie.version == 1 ? in.byte() : in.uleb();
  applyAugmentation(cie, in);
  cie.instructions = in.rest();
  return cie;
}

}  // namespace

std::optional<FrameSection::Entry> FrameSection::readEntry(Cursor& in) const {
  std::uint64_t length = in.unsignedOf(4);
  const bool extended = length == 0xffff'ffff && !table_.misreads(Feature::Kind::extendedLength);
  if (extended) length = in.unsignedOf(8);
  if (length == 0) return {};

  const std::uint64_t idOffset = in.offset();
  Cursor content(table_, in.bytes(length));
  if (format_ == SectionFormat::ehFrame) {
    // Here the field has 4 bytes even after an extended length, and counts back from itself.
    const Word distance = content.unsignedOf(4);
    return Entry{distance == 0 ? std::nullopt : std::optional(idOffset - distance), content.rest()};
  }
  const unsigned idSize = extended ? 8 : 4;
  const Word id = content.unsignedOf(idSize);
  return Entry{signExtend(id, idSize) == -1 ? std::nullopt : std::optional(id), content.rest()};
}

const Cie& FrameSection::cieAt(std::uint64_t offset) {
  if (const auto known = cies_.find(offset); known != cies_.end()) return known->second;
  Cursor in(table_, offset);
  const std::optional<Entry> entry = readEntry(in);
  if (!entry || entry->cieOffset) throw Error("an FDE does not point at a CIE");
  return cies_.emplace(offset, parseCie(table_, entry->body)).first->second;
}

Fde FrameSection::parseFde(std::uint64_t cieOffset, ByteView body) {
  const Cie& cie = cieAt(cieOffset);
  Cursor in(table_, body);
  in.bytes(cie.segmentSelectorSize);
  Fde fde{
      .cie = &cie, .start = in.pointer(cie.pointerEncoding), .size = in.storedPointer(cie.pointerEncoding)};
  if (fde.start + fde.size < fde.start) throw Error("an FDE runs past the end of the address space");
  if (cie.augmentation.starts_with('z') && !table_.misreads(Feature::Kind::augmentation, 'z')) in.block();
  fde.instructions = in.rest();
  return fde;
}

Fde FrameSection::fdeAt(Address address) {
  Cursor in(table_, address - table_.address);
  const std::optional<Entry> entry = readEntry(in);
  if (!entry || !entry->cieOffset) throw Error("no FDE starts at {:#x}", address);
  return parseFde(*entry->cieOffset, entry->body);
}

bool FrameSection::readAll(std::vector<Fde>& fdes) {
  bool wellFormed = true;
  for (Cursor in(table_, table_.bytes); !in.atEnd();) {
    std::optional<Entry> entry;
    try {
      entry = readEntry(in);
    } catch (const Error&) {
      return false;
    }
    // A length of zero ends .eh_frame; in .debug_frame it can only be padding.
    if (!entry && format_ == SectionFormat::ehFrame) break;
    if (!entry || !entry->cieOffset) continue;
    try {
      fdes.push_back(parseFde(*entry->cieOffset, entry->body));
    } catch (const Error&) {
      wellFormed = false;
    }
  }
  return wellFormed;
}

}  // namespace unwindcheck::cfi
