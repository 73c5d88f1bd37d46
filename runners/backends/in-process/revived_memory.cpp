#include "backends/in-process/revived_memory.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include <cstring>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// A sample holds only the live part of a stack, but the rest was mapped, and unwinders remember which pages
// they have found readable. So a stack comes with zeros up to the next multiples of this.
constexpr std::uintptr_t kStackGrain = std::uintptr_t{1} << 20;

constexpr std::uintptr_t kOwnStackBytes = std::uintptr_t{1} << 20;

// runners/arch/*/in_process.cmake tells how this and the size of the stack steer QEMU.
alignas(kPageBytes) std::array<std::uint8_t, UNWINDCHECK_PADDING_BYTES + kPageBytes> padding;

void releasePadding() {
  releasePages({addressOf(padding.data()), addressOf(padding.data()) + padding.size()});
  const std::uintptr_t programName = getauxval(AT_EXECFN);
  const std::uintptr_t top =
      AddressRange{programName, programName + std::strlen(pointerTo<char>(programName)) + 1}.rounded().end;
  // QEMU puts a guard page below the stack.
  releasePages({top - UNWINDCHECK_STACK_BYTES - kPageBytes, top - kOwnStackBytes});
}

std::uintptr_t* writableStackEnd() {
  const std::uintptr_t variable = addressOf(dlsym(RTLD_DEFAULT, "__libc_stack_end"));
  const AddressRange page = AddressRange{variable, variable + 1}.rounded();
  if (mprotect(pointerTo(page.start), page.size(), PROT_READ | PROT_WRITE) != 0)
    throw systemError("cannot reach __libc_stack_end");
  return pointerTo<std::uintptr_t>(variable);
}

AddressRange rangeOf(Address start, std::uint64_t size) {
  return {static_cast<std::uintptr_t>(start), static_cast<std::uintptr_t>(start + size)};
}

AddressRange surroundingsOf(const Region& region) {
  return rangeOf(region.start, region.bytes.size())
      .rounded(region.kind == RegionKind::stack ? kStackGrain : kPageBytes);
}

void mapFile(const ModuleFile& module) {
  const FileDescriptor file = openFile(module.path, O_RDONLY);
  for (const Mapping& mapping : module.mappings) {
    const AddressRange range = rangeOf(mapping.start, mapping.size);
    if (mmap(pointerTo(range.start), range.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED,
             file.get(), static_cast<off_t>(mapping.offset)) == MAP_FAILED)
      throw systemError("cannot map {} at {:#x}", module.name, range.start);
    // The start of .bss.
    std::memset(pointerTo(range.end), 0, range.rounded().end - range.end);
  }
}

}  // namespace

RevivedMemory::RevivedMemory() : stackEnd_(writableStackEnd()) { releasePadding(); }

void RevivedMemory::show(const AddressSpace& space, std::span<const LoadedObject> objects) {
  for (RangeSet* pages : {&modulePages_, &samplePages_}) {
    for (const AddressRange& range : std::exchange(*pages, {})) releasePages(range);
  }
  written_.clear();
  surroundings_.clear();
  space_ = &space;

  for (const LoadedObject& object : objects) {
    for (const AddressRange& segment : object.segments) modulePages_.add(segment.rounded());
  }
  for (const AddressRange& range : modulePages_) claimPages(range);
  for (const ModuleFile& module : space.modules()) mapFile(module);
}

void RevivedMemory::show(const Sample& sample) {
  for (std::size_t i = 0; i < written_.size(); ++i) {
    const AddressRange old = written_[i];
    const AddressRange next = i < sample.regions.size()
                                  ? rangeOf(sample.regions[i].start, sample.regions[i].bytes.size())
                                  : AddressRange{};
    wipe(old.overlap({0, next.start}));
    wipe(old.overlap({next.end, UINTPTR_MAX}));
  }
  if (!std::ranges::equal(surroundings_, sample.regions, {}, {}, surroundingsOf)) mapPagesFor(sample);

  written_.clear();
  for (const Region& region : sample.regions) {
    written_.push_back(rangeOf(region.start, region.bytes.size()));
    std::ranges::copy(region.bytes, pointerTo(written_.back().start));
  }
  *stackEnd_ = written_.empty() ? 0 : written_.front().end;
}

void RevivedMemory::mapPagesFor(const Sample& sample) {
  surroundings_.clear();
  RangeSet wanted;
  for (const Region& region : sample.regions) wanted.add(surroundings_.emplace_back(surroundingsOf(region)));
  wanted = wanted.without(modulePages_);
  for (const AddressRange& range : samplePages_.without(wanted)) releasePages(range);
  for (const AddressRange& range : wanted.without(samplePages_)) claimPages(range);
  samplePages_ = wanted;
}

// Puts back what the layout alone has there. A stack may lie in a module's data.
void RevivedMemory::wipe(AddressRange range) const {
  if (range.empty()) return;
  std::memset(pointerTo(range.start), 0, range.size());
  for (const ModuleFile& module : space_->modules()) {
    for (const Mapping& mapping : module.mappings) {
      const AddressRange part = range.overlap(rangeOf(mapping.start, mapping.size));
      if (!part.empty()) std::ranges::copy(space_->fileBytes(part.start, part.size()), pointerTo(part.start));
    }
  }
}

}  // namespace unwindcheck
