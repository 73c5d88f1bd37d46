#include "recording/elf_image.hpp"

#include <gelf.h>

#include <algorithm>
#include <memory>
#include <tuple>

#include "support/error.hpp"

namespace unwindcheck {

class ElfImage::Parser {
 public:
  explicit Parser(ElfImage& image) : image_(image), elf_(open(image.bytes_), elf_end) {}

  void parse() {
    readHeader();
    readSegments();
    readSections();
    chooseOneNamePerAddress();
  }

 private:
  static Elf* open(Bytes& bytes) {
    [[maybe_unused]] static const unsigned initialised = elf_version(EV_CURRENT);
    return elf_memory(reinterpret_cast<char*>(bytes.data()), bytes.size());
  }

  ByteView fileRange(std::uint64_t offset, std::uint64_t size) const {
    const ByteView file = image_.bytes_;
    if (offset > file.size() || size > file.size() - offset) {
      throw Error("{} is cut short or damaged; build or copy it again", image_.name_);
    }
    return file.subspan(offset, size);
  }

  void readHeader() {
    GElf_Ehdr header;
    if (gelf_getehdr(elf_.get(), &header) == nullptr) {
      throw Error("{} is not an ELF file; give a compiled Linux program", image_.name_);
    }
    if (header.e_type != ET_EXEC && header.e_type != ET_DYN) {
      throw Error("{} is an ELF file but not a program; link it first", image_.name_);
    }
    const unsigned wordSize = header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
    image_.arch_ = archOfElf(header.e_machine, wordSize);
    if (image_.arch_ == nullptr || header.e_ident[EI_DATA] != ELFDATA2LSB) {
      throw Error("{} is for an unknown architecture ({}-bit ELF machine {}); build it for one of {}",
                  image_.name_, 8 * wordSize, header.e_machine, knownArchNames());
    }
  }

  void readSegments() {
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(elf_.get(), i, &header) != nullptr; ++i) {
      const Segment segment{header.p_vaddr,
                            header.p_offset,
                            header.p_filesz,
                            header.p_memsz,
                            (header.p_flags & PF_X) != 0,
                            (header.p_flags & PF_W) != 0};
      const ByteView bytes = segment.fileSize == 0 ? ByteView{} : fileRange(segment.offset, segment.fileSize);
      if (header.p_type == PT_LOAD) image_.segments_.push_back(segment);
      if (header.p_type == PT_GNU_EH_FRAME) image_.ehFrameHeader_ = segment;
      if (header.p_type == PT_INTERP) image_.interpreter_ = asText(bytes).substr(0, asText(bytes).find('\0'));
    }
    if (image_.segments_.empty()) throw Error("{} has nothing to load; build or copy it again", image_.name_);
  }

  void readSections() {
    std::size_t names = 0;
    elf_getshdrstrndx(elf_.get(), &names);
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      GElf_Shdr header;
      if (gelf_getshdr(section, &header) == nullptr) continue;
      image_.sections_.push_back({
          .name = stringAt(names, header.sh_name),
          .address = header.sh_addr,
          .size = header.sh_size,
          .bytes = header.sh_type == SHT_NOBITS ? ByteView{} : fileRange(header.sh_offset, header.sh_size),
          .executable = (header.sh_flags & SHF_EXECINSTR) != 0,
          .compressed = (header.sh_flags & SHF_COMPRESSED) != 0,
      });
      if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM) readSymbols(section, header.sh_link);
    }
  }

  void readSymbols(Elf_Scn* section, std::size_t names) {
    Elf_Data* data = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
      const int type = GELF_ST_TYPE(symbol.st_info);
      if ((type != STT_FUNC && type != STT_GNU_IFUNC) || symbol.st_shndx == SHN_UNDEF) continue;
      image_.functions_.push_back({stringAt(names, symbol.st_name), symbol.st_value, symbol.st_size});
    }
  }

  std::string stringAt(std::size_t table, std::size_t offset) const {
    const char* text = elf_strptr(elf_.get(), table, offset);
    return text != nullptr ? text : "";
  }

  // Of aliases, the plainest name wins (printf, not _IO_printf), whatever their order in the file.
  void chooseOneNamePerAddress() {
    std::vector<Symbol>& functions = image_.functions_;
    const auto rank = [](const Symbol& symbol) {
      return std::tuple(symbol.address, symbol.size == 0, symbol.name.find_first_not_of('_'),
                        symbol.name.size(), std::string_view(symbol.name));
    };
    std::ranges::sort(functions, {}, rank);
    functions.erase(std::ranges::unique(functions, {}, &Symbol::address).begin(), functions.end());

    // Assembly often states no size: such a function runs up to the next one, within its section.
    for (std::size_t i = 0; i < functions.size(); ++i) {
      if (functions[i].size != 0) continue;
      for (const Section& section : image_.sections_) {
        if (!section.executable || functions[i].address - section.address >= section.size) continue;
        Address end = section.address + section.size;
        if (i + 1 < functions.size()) end = std::min(end, functions[i + 1].address);
        functions[i].size = end - functions[i].address;
      }
    }
  }

  ElfImage& image_;
  std::unique_ptr<Elf, decltype(&elf_end)> elf_;
};

ElfImage::ElfImage(std::string name, Bytes bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {
  Parser(*this).parse();
}

const ElfImage::Section* ElfImage::findSection(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  return found == sections_.end() ? nullptr : &*found;
}

const ElfImage::Symbol* ElfImage::findFunction(Address address) const {
  const auto after = std::ranges::upper_bound(functions_, address, {}, &Symbol::address);
  if (after == functions_.begin()) return nullptr;
  const Symbol& symbol = *std::prev(after);
  return address - symbol.address < symbol.size ? &symbol : nullptr;
}

ByteView ElfImage::bytesFrom(Address address) const {
  for (const Segment& segment : segments_) {
    const Address offset = address - segment.address;
    if (offset < segment.fileSize) return bytes().subspan(segment.offset + offset, segment.fileSize - offset);
  }
  return {};
}

}  // namespace unwindcheck
