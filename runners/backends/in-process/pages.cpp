#include "backends/in-process/pages.hpp"

#include <sys/mman.h>

#include "backends/identity.hpp"

namespace unwindcheck {

void RangeSet::add(AddressRange range) {
  remove(range);
  if (!range.empty()) ranges_.push_back(range);
}

void RangeSet::remove(AddressRange range) {
  std::vector<AddressRange> left;
  for (const AddressRange& old : ranges_) {
    if (old.overlap(range).empty()) {
      left.push_back(old);
      continue;
    }
    if (old.start < range.start) left.push_back({old.start, range.start});
    if (range.end < old.end) left.push_back({range.end, old.end});
  }
  ranges_ = std::move(left);
}

RangeSet RangeSet::without(const RangeSet& other) const {
  RangeSet rest = *this;
  for (const AddressRange& range : other) rest.remove(range);
  return rest;
}

// QEMU 7.2 does not know MAP_FIXED_NOREPLACE, so the address is a hint.
void claimPages(AddressRange pages) {
  void* const wanted = pointerTo(pages.start);
  if (mmap(wanted, pages.size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1,
           0) != wanted) {
    throw Unsupported(
        "the recording has memory at {:#x}-{:#x}, which this process cannot map; leave it out with --arch or "
        "--case",
        pages.start, pages.end);
  }
}

void releasePages(AddressRange pages) {
  if (!pages.empty() && munmap(pointerTo(pages.start), pages.size()) != 0)
    throw systemError("cannot unmap {:#x}-{:#x}", pages.start, pages.end);
}

}  // namespace unwindcheck
