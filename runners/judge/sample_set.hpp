#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace unwindcheck {

// Numbers of samples in a recording, kept as ranges: neighbouring instructions tend to fail alike.
class SampleSet {
 public:
  // Reads what `text` writes, in any order.
  static SampleSet parse(std::string_view text);

  // Quickest in ascending order.
  void add(std::uint64_t first, std::uint64_t last);
  void add(std::uint64_t sample) { add(sample, sample); }
  void add(const SampleSet& other);
  SampleSet without(const SampleSet& other) const;

  bool empty() const { return ranges_.empty(); }
  std::uint64_t size() const;
  std::uint64_t front() const { return ranges_.front().first; }
  template <typename Visit>
  void forEach(const Visit& visit) const {
    for (const Range& range : ranges_) {
      for (std::uint64_t sample = range.first; sample <= range.last; ++sample) visit(sample);
    }
  }
  // "3-7,9"
  std::string text() const;

  bool operator==(const SampleSet&) const = default;

 private:
  struct Range {
    std::uint64_t first;
    std::uint64_t last;
    bool operator==(const Range&) const = default;
  };

  // Ascending, with gaps between them.
  std::vector<Range> ranges_;
};

// The parts of `text` between separators; an empty text has one.
std::vector<std::string_view> split(std::string_view text, char separator);

// A frame or sample number. Throws unless that is all of `text`.
std::uint32_t parseNumber(std::string_view text);

}  // namespace unwindcheck
