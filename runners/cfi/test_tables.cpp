#include "cfi/test_tables.hpp"

#include <elf.h>

namespace unwindcheck::cfi {
namespace {

constexpr std::size_t kLoadedSize = 0x4000;

template <typename T>
Bytes bytesOf(const T& value) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(&value);
  return {first, first + sizeof value};
}

template <typename Ehdr, typename Phdr, typename Shdr>
Bytes makeElf(const Arch& arch, std::vector<SectionSpec> sections) {
  using Field = decltype(Ehdr::e_entry);
  const auto segment = [](std::uint32_t type, Address address, std::size_t size) {
    Phdr header{.p_type = type};
    header.p_offset = header.p_vaddr = static_cast<Field>(address);
    header.p_filesz = header.p_memsz = static_cast<Field>(size);
    return bytesOf(header);
  };
  Bytes file(kLoadedSize);
  Bytes segments = segment(PT_LOAD, 0, kLoadedSize);
  Bytes headers(sizeof(Shdr));
  Bytes names{0};
  sections.push_back({".shstrtab"});
  for (SectionSpec& section : sections) {
    Shdr header{.sh_name = static_cast<std::uint32_t>(names.size()), .sh_type = SHT_PROGBITS};
    names = names + Bytes(section.name.begin(), section.name.end()) + Bytes{0};
    if (&section == &sections.back()) {
      header.sh_type = SHT_STRTAB;
      section.bytes = names;
    }
    header.sh_flags = static_cast<Field>(section.flags);
    header.sh_addr = static_cast<Field>(section.address);
    header.sh_offset = static_cast<Field>(section.address != 0 ? section.address : file.size());
    header.sh_size = static_cast<Field>(section.bytes.size());
    if (section.address == 0) file.resize((file.size() + section.bytes.size() + 7) / 8 * 8);
    std::ranges::copy(section.bytes, file.data() + header.sh_offset);
    if (!section.name.empty()) headers = headers + bytesOf(header);
    if (section.address == kHeader)
      segments = segments + segment(PT_GNU_EH_FRAME, kHeader, section.bytes.size());
  }

  const auto sectionCount = static_cast<std::uint16_t>(headers.size() / sizeof(Shdr));
  const Ehdr header{.e_ident = {ELFMAG0, 'E', 'L', 'F', sizeof(Field) == 8 ? ELFCLASS64 : ELFCLASS32,
                                ELFDATA2LSB, EV_CURRENT},
                    .e_type = ET_DYN,
                    .e_machine = arch.elfMachine,
                    .e_version = EV_CURRENT,
                    .e_phoff = sizeof(Ehdr),
                    .e_shoff = static_cast<Field>(file.size()),
                    .e_ehsize = sizeof(Ehdr),
                    .e_phentsize = sizeof(Phdr),
                    .e_phnum = static_cast<std::uint16_t>(segments.size() / sizeof(Phdr)),
                    .e_shentsize = sizeof(Shdr),
                    .e_shnum = sectionCount,
                    .e_shstrndx = static_cast<std::uint16_t>(sectionCount - 1)};
  std::ranges::copy(bytesOf(header) + segments, file.begin());
  return file + headers;
}

void addEntry(SectionBuilder& section, Word id, const Bytes& body) {
  const bool wideId = section.extendedLengths && section.format == SectionFormat::debugFrame;
  const Bytes content = fixed(id, wideId ? 8 : 4) + body;
  const Bytes length =
      section.extendedLengths ? fixed(0xffff'ffff, 4) + fixed(content.size(), 8) : fixed(content.size(), 4);
  section.bytes = section.bytes + length + content;
}

}  // namespace

Bytes operator+(Bytes left, const Bytes& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Bytes fixed(Word value, unsigned size) {
  Bytes bytes = bytesOf(value);
  bytes.resize(size);
  return bytes;
}

Bytes uleb(Word value) {
  const auto low = static_cast<std::uint8_t>(value & 0x7f);
  return value < 0x80 ? Bytes{low} : fixed(low | 0x80, 1) + uleb(value >> 7);
}

Bytes sleb(std::int64_t value) {
  const auto low = static_cast<std::uint8_t>(value & 0x7f);
  return value >= -64 && value < 64 ? Bytes{low} : fixed(low | 0x80, 1) + sleb(value >> 7);
}

Bytes block(const Bytes& content) { return uleb(content.size()) + content; }

SectionBuilder& SectionBuilder::cie(const CieSpec& spec) {
  lastCie = bytes.size();
  addEntry(*this, format == SectionFormat::ehFrame ? 0 : ~Word{0},
           Bytes{spec.version} + Bytes(spec.augmentation.begin(), spec.augmentation.end()) + Bytes{0} +
               spec.sizes + uleb(spec.codeAlignment) + sleb(spec.dataAlignment) +
               (spec.version == 1 ? Bytes{spec.returnColumn} : uleb(spec.returnColumn)) +
               (spec.augmentation.starts_with('z') ? block(spec.augmentationData) : Bytes{}) +
               spec.instructions);
  return *this;
}

SectionBuilder& SectionBuilder::fde(Address start, Word size, const Bytes& instructions) {
  return rawFde(fixed(start, wordSize) + fixed(size, wordSize) + instructions);
}

SectionBuilder& SectionBuilder::rawFde(const Bytes& body) {
  fdeOffsets.push_back(bytes.size());
  const std::size_t pointerOffset = bytes.size() + (extendedLengths ? 12 : 4);
  addEntry(*this, format == SectionFormat::ehFrame ? pointerOffset - lastCie : lastCie, body);
  return *this;
}

std::shared_ptr<const ElfImage> makeImage(const Arch& arch, const std::vector<SectionSpec>& sections) {
  return std::make_shared<ElfImage>(
      "test", arch.wordSize == 8 ? makeElf<Elf64_Ehdr, Elf64_Phdr, Elf64_Shdr>(arch, sections)
                                 : makeElf<Elf32_Ehdr, Elf32_Phdr, Elf32_Shdr>(arch, sections));
}

}  // namespace unwindcheck::cfi
