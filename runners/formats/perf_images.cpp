#include "formats/perf_images.hpp"

#include <elf.h>
#include <fmt/format.h>
#include <xxhash.h>

#include "support/wire.hpp"

namespace unwindcheck {
namespace {

// perf keeps no more of a longer one.
constexpr std::size_t kMaxBuildIdBytes = 20;

Bytes buildIdOf(const ElfImage& image) {
  constexpr std::size_t kIdOffset = sizeof(Elf64_Nhdr) + sizeof ELF_NOTE_GNU;
  const ElfImage::Section* section = image.findSection(".note.gnu.build-id");
  if (section == nullptr || section->bytes.size() < kIdOffset) return {};
  const std::size_t stated = WireReader(section->bytes).fixed<Elf64_Nhdr>().n_descsz;
  const ByteView rest = section->bytes.subspan(kIdOffset);
  const ByteView id = rest.first(std::min({stated, rest.size(), kMaxBuildIdBytes}));
  return {id.begin(), id.end()};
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
