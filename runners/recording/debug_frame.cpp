#include "recording/debug_frame.hpp"

#include <libelf.h>

#include <memory>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

Bytes uncompress(const ElfImage& image, const ElfImage::Section& section) {
  // libelf rewrites the section's header in place.
  Bytes copy(image.bytes().begin(), image.bytes().end());
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(
      elf_memory(reinterpret_cast<char*>(copy.data()), copy.size()), elf_end);
  // ElfImage leaves out the null section.
  Elf_Scn* handle = elf_getscn(elf.get(), &section - image.sections().data() + 1);
  const int status = section.compressed ? elf_compress(handle, 0, 0) : elf_compress_gnu(handle, 0, 0);
  const Elf_Data* data = status < 0 ? nullptr : elf_getdata(handle, nullptr);
  if (data == nullptr) throw Error("{} cannot be uncompressed: {}", section.name, elf_errmsg(-1));
  const auto* bytes = static_cast<const std::uint8_t*>(data->d_buf);
  return {bytes, bytes + data->d_size};
}

}  // namespace

Bytes debugFrameOf(const ElfImage& image) {
  const ElfImage::Section* plain = image.findSection(".debug_frame");
  const ElfImage::Section* section = plain != nullptr ? plain : image.findSection(".zdebug_frame");
  if (section == nullptr) return {};
  if (section->compressed || plain == nullptr) return uncompress(image, *section);
  return {section->bytes.begin(), section->bytes.end()};
}

}  // namespace unwindcheck
