#pragma once

#include "backends/in-process/loaded_objects.hpp"
#include "backends/sdk/address_space.hpp"

namespace unwindcheck {

// A recording's memory at its true addresses in this process. None of it is executable. Which pages exist and
// what they hold follows from the layout and the latest sample alone.
class RevivedMemory {
 public:
  // Gives up the addresses that this process took only to keep QEMU from putting its parts there.
  RevivedMemory();

  // `objects` are the modules of `space`, which must live until the next call has returned.
  void show(const AddressSpace& space, std::span<const LoadedObject> objects);
  void show(const Sample& sample);

 private:
  void mapPagesFor(const Sample& sample);
  void wipe(AddressRange range) const;

  const AddressSpace* space_ = nullptr;
  RangeSet modulePages_;
  RangeSet samplePages_;
  // Of each region of the latest sample.
  std::vector<AddressRange> written_;
  std::vector<AddressRange> surroundings_;
  // glibc's note of where the main stack ends, which bounds the frame-pointer walk of backtrace(3).
  std::uintptr_t* stackEnd_;
};

}  // namespace unwindcheck
