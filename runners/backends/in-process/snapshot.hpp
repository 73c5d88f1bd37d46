#pragma once

#include "backends/in-process/pages.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// What this process can write, apart from the heap.
RangeSet writablePages();

// The content of some pages, to be put back many times. To start a process for each cold sample would take a
// thousand times as long.
class Snapshot {
 public:
  explicit Snapshot(RangeSet pages);
  void restore() const;

 private:
  RangeSet pages_;
  // The kernel copies much faster than emulated code.
  MemoryFile content_;
};

}  // namespace unwindcheck
