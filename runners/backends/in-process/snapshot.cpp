#include "backends/in-process/snapshot.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <memory>

#include "support/error.hpp"

extern "C" char end;  // Of this program's data; see end(3).

namespace unwindcheck {

RangeSet writablePages() {
  const std::unique_ptr<FILE, int (*)(FILE*)> maps(std::fopen("/proc/self/maps", "re"), std::fclose);
  if (!maps) throw systemError("cannot read /proc/self/maps");
  RangeSet pages;
  AddressRange range;
  for (char access = 0; std::fscanf(maps.get(), "%" SCNxPTR "-%" SCNxPTR " %*c%c%*[^\n]", &range.start,
                                    &range.end, &access) == 3;) {
    if (access == 'w') pages.add(range);
  }
  pages.remove(AddressRange{addressOf(&end), addressOf(sbrk(0))}.rounded());
  return pages;
}

Snapshot::Snapshot(RangeSet pages) : pages_(std::move(pages)) {
  for (const AddressRange& range : pages_)
    writeAll(content_.descriptor(), {pointerTo(range.start), range.size()});
}

void Snapshot::restore() const {
  off_t offset = 0;
  for (const AddressRange& range : pages_) {
    const auto size = static_cast<ssize_t>(range.size());
    void* const start = pointerTo(range.start);
    // The read fails if their owner has unmapped the pages since, as when a cache has grown.
    if (pread(content_.descriptor(), start, size, offset) != size &&
        mmap(start, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, content_.descriptor(), offset) !=
            start)
      throw systemError("cannot restore the unwinder's data");
    offset += size;
  }
}

}  // namespace unwindcheck
