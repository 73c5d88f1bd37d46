#include "system/kernel/code_image.hpp"

#include <elf.h>

#include <algorithm>

namespace unwindcheck::kernel {
namespace {

constexpr std::size_t kPageBytes = 4096;

template <typename Field>
void narrowInto(Field& field, std::uint64_t value) {
  field = static_cast<Field>(value);
}

// The header, the segments' headers, the code, the symbols, their names, the sections' headers.
template <typename Header, typename Segment, typename Section, typename Symbol>
Bytes layOut(const Arch& arch, std::span<const ImageFunction> functions) {
  Header header{};
  WireWriter out;
  const auto padTo = [&](std::size_t alignment, std::size_t remainder) {
    out.raw(Bytes((remainder - out.size()) % alignment));
  };
  out.raw(Bytes(sizeof header + functions.size() * sizeof(Segment)));

  WireWriter symbols;
  symbols.fixed(Symbol{});
  std::string names(1, '\0');
  std::size_t nextSegment = sizeof header;
  for (const auto& [function, code] : functions) {
    Segment segment{};
    segment.p_type = PT_LOAD;
    segment.p_flags = PF_R | PF_X;
    narrowInto(segment.p_vaddr, function.address);
    narrowInto(segment.p_memsz, function.size);
    narrowInto(segment.p_filesz, std::min<std::uint64_t>(code.size(), function.size));
    if (!code.empty()) padTo(kPageBytes, function.address);
    narrowInto(segment.p_offset, out.size());
    out.raw(ByteView(code).first(segment.p_filesz));
    out.overwrite(nextSegment, segment);
    nextSegment += sizeof segment;

    Symbol symbol{};
    narrowInto(symbol.st_name, names.size());
    symbol.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC);
    symbol.st_shndx = SHN_ABS;
    narrowInto(symbol.st_value, function.address);
    narrowInto(symbol.st_size, function.size);
    symbols.fixed(symbol);
    names += function.name + '\0';
  }

  // The table of names serves the sections too.
  std::array<Section, 3> sections{};
  const auto addSection = [&](Section& section, std::string_view name, std::uint32_t type) {
    narrowInto(section.sh_name, names.size());
    names += std::string(name) + '\0';
    const ByteView content = type == SHT_SYMTAB ? symbols.bytes() : asBytes(names);
    padTo(arch.wordSize, 0);
    section.sh_type = type;
    narrowInto(section.sh_offset, out.size());
    narrowInto(section.sh_size, content.size());
    out.raw(content);
  };
  addSection(sections[1], ".symtab", SHT_SYMTAB);
  sections[1].sh_link = header.e_shstrndx = 2;
  sections[1].sh_info = 1;
  sections[1].sh_entsize = sizeof(Symbol);
  addSection(sections[2], ".strtab", SHT_STRTAB);
  padTo(arch.wordSize, 0);
  narrowInto(header.e_shoff, out.size());
  out.fixed(sections);

  std::copy_n(ELFMAG, SELFMAG, header.e_ident);
  header.e_ident[EI_CLASS] = arch.wordSize == 8 ? ELFCLASS64 : ELFCLASS32;
  header.e_ident[EI_DATA] = ELFDATA2LSB;
  header.e_version = header.e_ident[EI_VERSION] = EV_CURRENT;
  header.e_type = ET_EXEC;
  header.e_machine = arch.elfMachine;
  header.e_phoff = header.e_ehsize = sizeof header;
  header.e_phentsize = sizeof(Segment);
  narrowInto(header.e_phnum, functions.size());
  header.e_shentsize = sizeof(Section);
  header.e_shnum = sections.size();
  out.overwrite(0, header);
  return {out.bytes().begin(), out.bytes().end()};
}

}  // namespace

Bytes makeCodeImage(const Arch& arch, std::span<const ImageFunction> functions) {
  return arch.wordSize == 8 ? layOut<Elf64_Ehdr, Elf64_Phdr, Elf64_Shdr, Elf64_Sym>(arch, functions)
                            : layOut<Elf32_Ehdr, Elf32_Phdr, Elf32_Shdr, Elf32_Sym>(arch, functions);
}

}  // namespace unwindcheck::kernel
