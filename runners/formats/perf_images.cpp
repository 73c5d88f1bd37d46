#include "formats/perf_images.hpp"

#include <elf.h>
#include <fmt/format.h>
#include <xxhash.h>

#include "support/wire.hpp"

namespace unwindcheck {
namespace {

// perf keeps no more of a longer one.
constexpr std::size_t kMaxBuildIdBytes = 20;

// In the sections where perf looks. A vDSO has its notes together in `.note`.
Bytes buildIdOf(const ElfImage& image) {
  for (const char* name : {".note.gnu.build-id", ".notes", ".note"}) {
    const ElfImage::Section* section = image.findSection(name);
    if (section == nullptr) continue;
    for (WireReader notes(section->bytes); notes.rest().size() >= sizeof(Elf64_Nhdr);) {
      const auto note = notes.fixed<Elf64_Nhdr>();
      const auto field = [&notes](std::size_t size) {
        const ByteView padded = notes.raw(std::min((size + 3) / 4 * 4, notes.rest().size()));
        return padded.first(std::min(size, padded.size()));
      };
      const std::string_view owner = asText(field(note.n_namesz));
      const ByteView id = field(note.n_descsz);
      if (note.n_type == NT_GNU_BUILD_ID && owner == std::string_view(ELF_NOTE_GNU, sizeof ELF_NOTE_GNU))
        return {id.data(), id.data() + std::min(id.size(), kMaxBuildIdBytes)};
    }
  }
  return {};
}

Bytes digestOf(const ElfImage& image) {
  XXH128_canonical_t digest;
  XXH128_canonicalFromHash(&digest, XXH3_128bits(image.bytes().data(), image.bytes().size()));
  return {std::begin(digest.digest), std::end(digest.digest)};
}

}  // namespace

const PerfImages::File& PerfImages::place(const std::shared_ptr<const ElfImage>& image) {
  if (const auto known = files_.find(image); known != files_.end()) return known->second;
  File file{std::string(kVdsoName), buildIdOf(*image)};
  if (image->name() != kVdsoName) {
    const Path name = Path("images") / std::to_string(files_.size()) / plainFileName(image->name());
    folder_.write(name, image->bytes());
    file.name = root_ / name;
  } else if (file.buildId.empty()) {
    // perf finds a vDSO by its build id alone, and otherwise takes that of its own process.
    file.buildId = digestOf(*image);
  }
  if (!file.buildId.empty()) addToCache(file, *image);
  return files_.emplace(image, std::move(file)).first->second;
}

void PerfImages::addToCache(const File& file, const ElfImage& image) {
  const std::string id = fmt::format("{:02x}", fmt::join(file.buildId, ""));
  const Path name =
      Path(".debug/.build-id") / id.substr(0, 2) / id.substr(2) / (file.name == kVdsoName ? "vdso" : "elf");
  if (cached_.insert(name).second) folder_.write(name, image.bytes());
}

}  // namespace unwindcheck
