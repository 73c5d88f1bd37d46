// What stands before and after the records of a perf.data file. The kernel's tree describes it in
// tools/perf/Documentation/perf.data-file-format.txt.
#pragma once

#include "formats/perf_data.hpp"

namespace unwindcheck {

constexpr std::uint64_t kPerfPeriodNanoseconds = 1000;

// What tells the records of one event from those of the others.
constexpr std::uint64_t perfEventId(std::size_t event) { return event + 1; }

// The header and the events. Their size does not depend on `dataSize`, the size of the records.
void writePerfHeader(WireWriter& out, const PerfDataOptions& options, std::uint64_t dataSize);

// The features, which start at `offset` in the file. `buildIds` is by file name.
void writePerfFeatures(WireWriter& out, std::uint64_t offset, const PerfDataOptions& options,
                       const std::map<std::string, Bytes>& buildIds);

// The size of `text` with at least one zero after it, up to a multiple of `alignment`.
constexpr std::size_t paddedSize(std::string_view text, std::size_t alignment) {
  return (text.size() / alignment + 1) * alignment;
}

void writePadded(WireWriter& out, ByteView bytes, std::size_t size);

}  // namespace unwindcheck
