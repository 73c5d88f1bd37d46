// Parts of this process's address space.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace unwindcheck {

constexpr std::uintptr_t kPageBytes = 4096;

template <typename T = std::uint8_t>
T* pointerTo(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

inline std::uintptr_t addressOf(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

struct AddressRange {
  std::uintptr_t start = 0;
  std::uintptr_t end = 0;

  bool empty() const { return start >= end; }
  std::size_t size() const { return end - start; }
  bool contains(std::uintptr_t address) const { return start <= address && address < end; }
  AddressRange overlap(AddressRange other) const {
    return {std::max(start, other.start), std::min(end, other.end)};
  }
  // Widened to multiples of `grain`, but not into the first page or the last, which cannot be mapped.
  AddressRange rounded(std::uintptr_t grain = kPageBytes) const {
    const std::uintptr_t last = std::min((end - 1) | (grain - 1), UINTPTR_MAX - kPageBytes);
    return {std::max(start / grain * grain, kPageBytes), last + 1};
  }
  bool operator==(const AddressRange&) const = default;
};

// Ranges that do not overlap, in no order.
class RangeSet {
 public:
  void add(AddressRange range);
  void remove(AddressRange range);
  RangeSet without(const RangeSet& other) const;

  auto begin() const { return ranges_.begin(); }
  auto end() const { return ranges_.end(); }

 private:
  std::vector<AddressRange> ranges_;
};

// Maps zeros there. Throws if anything is in the way.
void claimPages(AddressRange pages);
void releasePages(AddressRange pages);

}  // namespace unwindcheck
