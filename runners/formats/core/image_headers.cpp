#include "formats/core/image_headers.hpp"

#include <elf.h>

namespace unwindcheck {
namespace {

template <typename T>
T readAt(ByteView file, std::uint64_t offset) {
  WireReader in(file);
  in.raw(offset);
  return in.fixed<T>();
}

template <typename FileHeader, typename ProgramHeader, typename DynamicEntry>
ImageHeaders read(ByteView file, Address bias) {
  const auto header = readAt<FileHeader>(file, 0);
  ImageHeaders result{.entry = bias + header.e_entry,
                      .programHeaderCount = header.e_phnum,
                      .programHeaderSize = sizeof(ProgramHeader)};
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = readAt<ProgramHeader>(file, header.e_phoff + i * sizeof(ProgramHeader));
    if (segment.p_type == PT_LOAD && segment.p_offset == 0 && result.fileHeader == 0) {
      result.fileHeader = bias + segment.p_vaddr;
      result.programHeaders = result.fileHeader + header.e_phoff;
    }
    if (segment.p_type != PT_DYNAMIC) continue;
    result.dynamic = {bias + segment.p_vaddr, segment.p_filesz};
    for (std::uint64_t at = 0; at + sizeof(DynamicEntry) <= segment.p_filesz; at += sizeof(DynamicEntry)) {
      if (readAt<DynamicEntry>(file, segment.p_offset + at).d_tag == DT_DEBUG)
        result.debugSlot = result.dynamic.start + at + offsetof(DynamicEntry, d_un);
    }
  }
  // Linkers give DT_DEBUG to programs alone. PT_INTERP would not tell: libc has it too.
  result.isProgram = header.e_type == ET_EXEC || result.debugSlot != 0;
  return result;
}

}  // namespace

ImageHeaders headersOf(const Arch& arch, const AddressSpace& space, std::size_t module) {
  const auto reader =
      arch.wordSize == 8 ? read<Elf64_Ehdr, Elf64_Phdr, Elf64_Dyn> : read<Elf32_Ehdr, Elf32_Phdr, Elf32_Dyn>;
  return reader(space.fileOf(module), space.modules()[module].bias);
}

std::optional<std::size_t> programOf(const Arch& arch, const AddressSpace& space) {
  for (std::size_t module = 0; module < space.modules().size(); ++module) {
    if (headersOf(arch, space, module).isProgram) return module;
  }
  return std::nullopt;
}

}  // namespace unwindcheck
