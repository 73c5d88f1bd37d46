#include "recording/vdso.hpp"

#include <elf.h>

#include <algorithm>

#include "support/wire.hpp"

namespace unwindcheck {
namespace {

template <typename Header>
std::uint64_t endOfSectionHeaders(ByteView image) {
  const auto header = WireReader(image).fixed<Header>();
  return std::uint64_t{header.e_shoff} + std::uint64_t{header.e_shnum} * header.e_shentsize;
}

std::shared_ptr<const ElfImage> imageOf(ByteView bytes) {
  return std::make_shared<const ElfImage>(std::string(kVdsoName), Bytes(bytes.begin(), bytes.end()));
}

}  // namespace

// The whole file is mapped, with its section headers, which linkers put last.
Module vdsoAt(Address start, ByteView memory) {
  const auto padded = imageOf(memory);
  std::uint64_t size = padded->arch().wordSize == sizeof(Elf64_Addr)
                           ? endOfSectionHeaders<Elf64_Ehdr>(memory)
                           : endOfSectionHeaders<Elf32_Ehdr>(memory);
  for (const ElfImage::Segment& segment : padded->segments())
    size = std::max(size, segment.offset + segment.fileSize);

  // A kernel's is linked at 0. QEMU rewrites the headers of its own to where it has put it.
  const ElfImage::Segment& first = padded->segments().front();
  return {imageOf(memory.first(std::min<std::uint64_t>(size, memory.size()))),
          start - (first.address - first.offset)};
}

}  // namespace unwindcheck
