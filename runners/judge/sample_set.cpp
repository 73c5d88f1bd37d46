#include "judge/sample_set.hpp"

#include <algorithm>
#include <charconv>

#include "support/error.hpp"

namespace unwindcheck {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;
       text.remove_prefix(end + 1))
    parts.push_back(text.substr(0, end));
  parts.push_back(text);
  return parts;
}

std::uint32_t parseNumber(std::string_view text) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) throw Error("'{}' is not a frame or sample number", text);
  return number;
}

SampleSet SampleSet::parse(std::string_view text) {
  SampleSet set;
  for (const std::string_view range : split(text, ',')) {
    const std::size_t dash = range.find('-');
    const std::uint64_t first = parseNumber(range.substr(0, dash));
    const std::uint64_t last = dash == std::string_view::npos ? first : parseNumber(range.substr(dash + 1));
    if (last < first) throw Error("the range {} runs backwards", range);
    set.add(first, last);
  }
  return set;
}

void SampleSet::add(std::uint64_t first, std::uint64_t last) {
  if (!empty() && ranges_.back().last + 1 == first) {
    ranges_.back().last = last;
    return;
  }
  auto end = ranges_.end();
  while (end != ranges_.begin() && end[-1].first > last + 1) --end;
  auto begin = end;
  for (; begin != ranges_.begin() && begin[-1].last + 1 >= first; --begin) {
    first = std::min(first, begin[-1].first);
    last = std::max(last, begin[-1].last);
  }
  ranges_.insert(ranges_.erase(begin, end), {first, last});
}

void SampleSet::add(const SampleSet& other) {
  for (const Range& range : other.ranges_) add(range.first, range.last);
}

SampleSet SampleSet::without(const SampleSet& other) const {
  SampleSet rest;
  auto hole = other.ranges_.begin();
  for (auto [first, last] : ranges_) {
    for (; hole != other.ranges_.end() && hole->first <= last; ++hole) {
      if (hole->first > first) rest.add(first, hole->first - 1);
      first = std::max(first, hole->last + 1);
      if (hole->last > last) break;
    }
    if (first <= last) rest.add(first, last);
  }
  return rest;
}

std::uint64_t SampleSet::size() const {
  std::uint64_t count = 0;
  for (const Range& range : ranges_) count += range.last - range.first + 1;
  return count;
}

std::string SampleSet::text() const {
  std::string text;
  for (const Range& range : ranges_) {
    if (!text.empty()) text += ',';
    text += std::to_string(range.first);
    if (range.last != range.first) text += '-' + std::to_string(range.last);
  }
  return text;
}

}  // namespace unwindcheck
