#include "backends/module_files.hpp"

#include "recording/debug_frame.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

constexpr std::uint64_t kPageSize = 4096;

// A loader maps whole pages, and unwinders count on it: they read the aligned word around a table's last
// byte.
Mapping mappingOf(const ElfImage::Segment& segment, Address bias) {
  const std::uint64_t lead = segment.offset % kPageSize;
  // What follows in the file is not what .bss holds.
  const std::uint64_t grain = segment.memorySize > segment.fileSize ? sizeof(Word) : kPageSize;
  const std::uint64_t size = (lead + segment.fileSize + grain - 1) / grain * grain;
  return {bias + segment.address - lead, size, segment.offset - lead, segment.executable};
}

}  // namespace

// .debug_frame follows the image, so that no backend needs a decompressor of its own.
const ModuleFiles::File& ModuleFiles::fileOf(const std::shared_ptr<const ElfImage>& image) {
  if (const auto known = files_.find(image); known != files_.end()) return known->second;
  Bytes bytes(image->bytes().begin(), image->bytes().end());
  Extent extent{};
  try {
    const Bytes debugFrame = debugFrameOf(*image);
    if (!debugFrame.empty()) extent = {bytes.size(), debugFrame.size()};
    bytes.insert(bytes.end(), debugFrame.begin(), debugFrame.end());
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the reference reader reports the damage
  }
  return files_.emplace(image, File{MemoryFile(bytes), extent}).first->second;
}

std::vector<ModuleFile> ModuleFiles::describe(const Layout& layout) {
  std::vector<ModuleFile> modules;
  for (const auto& [image, bias] : layout.modules) {
    const File& file = fileOf(image);
    ModuleFile& module = modules.emplace_back(ModuleFile{image->name(), file.memory.path().string(), bias});
    for (const ElfImage::Segment& segment : image->segments()) {
      if (segment.fileSize != 0) module.mappings.push_back(mappingOf(segment, bias));
    }
    if (const auto& header = image->ehFrameHeader())
      module.ehFrameHeader = {bias + header->address, header->fileSize};
    if (const auto* section = image->findSection(".eh_frame"))
      module.ehFrame = {bias + section->address, section->bytes.size()};
    module.debugFrame = file.debugFrame;
  }
  return modules;
}

}  // namespace unwindcheck
