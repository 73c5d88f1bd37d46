#include "backends/module_files.hpp"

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

std::vector<ModuleFile> ModuleFiles::describe(const Layout& layout) {
  std::vector<ModuleFile> modules;
  for (const auto& [image, bias] : layout.modules) {
    const MemoryFile& file = files_.try_emplace(image, image->bytes()).first->second;
    ModuleFile& module = modules.emplace_back(ModuleFile{image->name(), file.path().string(), bias});
    for (const ElfImage::Segment& segment : image->segments()) {
      if (segment.fileSize != 0) module.mappings.push_back(mappingOf(segment, bias));
    }
    if (const auto& header = image->ehFrameHeader())
      module.ehFrameHeader = {bias + header->address, header->fileSize};
    if (const auto* section = image->findSection(".eh_frame"))
      module.ehFrame = {bias + section->address, section->bytes.size()};
    const auto* debugFrame = image->findSection(".debug_frame");
    if (debugFrame != nullptr && !debugFrame->compressed && !debugFrame->bytes.empty()) {
      const auto offset = static_cast<std::uint64_t>(debugFrame->bytes.data() - image->bytes().data());
      module.debugFrame = {offset, debugFrame->bytes.size()};
    }
  }
  return modules;
}

}  // namespace unwindcheck
