#include "formats/core/memory_map.hpp"

#include <algorithm>

#include "recording/vdso.hpp"

namespace unwindcheck {
namespace {

void place(std::vector<Area>& areas, const Area& added) {
  if (added.start >= added.end) return;
  std::vector<Area> result{added};
  for (const Area& area : areas) {
    if (area.start < added.start) result.emplace_back(area).end = std::min(area.end, added.start);
    if (area.end > added.end) {
      Area& upper = result.emplace_back(area);
      upper.start = std::max(area.start, added.end);
      upper.offset += upper.start - area.start;
    }
  }
  areas = std::move(result);
}

// Regions that share a page become one area.
std::vector<Area> sampledAreas(const Sample& sample) {
  std::vector<Area> areas;
  for (const Region& region : sample.regions) {
    if (!region.bytes.empty())
      areas.push_back({pageStart(region.start), pageEnd(region.end()), region.kind == RegionKind::code});
  }
  std::ranges::sort(areas, {}, &Area::start);
  std::vector<Area> merged;
  for (const Area& area : areas) {
    if (merged.empty() || merged.back().end <= area.start) merged.push_back(area);
    merged.back().end = std::max(merged.back().end, area.end);
    merged.back().executable |= area.executable;
  }
  return merged;
}

}  // namespace

std::vector<Area> memoryMap(const AddressSpace& space, const Sample& sample) {
  std::vector<Area> areas;
  for (std::size_t module = 0; module < space.modules().size(); ++module) {
    for (const Mapping& mapping : space.modules()[module].mappings) {
      place(areas, {pageStart(mapping.start), pageEnd(mapping.start + mapping.size), mapping.executable,
                    module, mapping.offset});
    }
  }
  for (const Area& area : sampledAreas(sample)) place(areas, area);
  std::ranges::sort(areas, {}, &Area::start);
  return areas;
}

Bytes contentOf(const Area& area, const AddressSpace& space, const Sample& sample) {
  Bytes content(static_cast<std::size_t>(area.size()));
  const auto overlay = [&](Address start, const std::uint8_t* bytes, std::uint64_t size) {
    const Address from = std::max(start, area.start);
    const Address to = std::min(start + size, area.end);
    if (from < to)
      std::copy(bytes + (from - start), bytes + (to - start), content.data() + (from - area.start));
  };
  for (std::size_t module = 0; module < space.modules().size(); ++module) {
    for (const Mapping& mapping : space.modules()[module].mappings)
      overlay(mapping.start, space.fileOf(module).data() + mapping.offset, mapping.size);
  }
  for (const Region& region : sample.regions) overlay(region.start, region.bytes.data(), region.bytes.size());
  return content;
}

bool isVdso(const ModuleFile& module) { return module.name == kVdsoName; }

}  // namespace unwindcheck
