#include "backends/perf/conventions.hpp"

#include <algorithm>

namespace unwindcheck {

Conventions::Conventions(const Layout& layout, PerfImages& images, cfi::Walker& walker, AddressStyle style,
                         bool ofLibdw)
    : layout_(layout),
      walker_(walker),
      execution_(executionOf(walker.frame().arch())),
      style_(style),
      ofLibdw_(ofLibdw) {
  for (const Module& module : layout.modules) modules_.emplace(images.place(module.image).name, &module);
}

// perf takes 1 from a caller's PC, to name the call. The frame that a signal interrupted is meant to keep its
// PC (get_entries in util/unwind-libunwind-local.c), and the trampoline keeps it with some libraries.
std::span<const Address> Conventions::pcsOf(const Sample& sample, const PrintedChain& chain) {
  walker_.start(layout_, sample);
  pcs_.clear();
  bool interrupted = true;
  for (const PrintedFrame& frame : chain) {
    const Address printed = runTimeAddress(frame);
    // dwfl_frame_pc looks at the frame's own table too, if it could step out of it.
    const bool isExact = interrupted || startsTrampoline(printed) ||
                         (ofLibdw_ && &frame != &chain.back() && inSignalFrame(printed - 1));
    const Address pc = isExact ? printed : (printed == execution_.arch.wordMask() ? 0 : printed + 1);
    pcs_.push_back(pc);
    interrupted = startsTrampoline(pc) || inSignalFrame(interrupted ? pc : pc - 1);
  }
  return pcs_;
}

Address Conventions::runTimeAddress(const PrintedFrame& frame) const {
  const auto named = style_ == AddressStyle::fileOffset ? modules_.find(frame.file) : modules_.end();
  if (named == modules_.end()) return frame.address;
  // Segments may share a page of the file, which is then mapped several times.
  const Module& module = *named->second;
  for (const ElfImage::Segment& segment : module.image->segments()) {
    if (frame.address - segment.offset < segment.fileSize)
      return module.bias + segment.address + (frame.address - segment.offset);
  }
  for (const PerfMapping& mapping : perfMappings(module)) {
    if (frame.address - mapping.offset < mapping.size)
      return mapping.start + (frame.address - mapping.offset);
  }
  throw Error("perf printed the offset {:#x} in {}, which is not mapped", frame.address, frame.file);
}

bool Conventions::startsTrampoline(Address address) const {
  const Module* module = layout_.findModule(address);
  if (module == nullptr) return false;
  const std::string_view code = asText(module->image->bytesFrom(address - module->bias));
  return std::ranges::any_of(execution_.signalTrampolines,
                             [code](std::string_view known) { return code.starts_with(known); });
}

bool Conventions::inSignalFrame(Address address) {
  const cfi::Row* row = walker_.findRow(address).row;
  return row != nullptr && !row->malformed() && row->cie->signalFrame;
}

}  // namespace unwindcheck
