#include "formats/core/link_map.hpp"

#include "formats/core/image_headers.hpp"
#include "formats/core/memory_map.hpp"
#include "formats/core/struct_writer.hpp"

namespace unwindcheck {
namespace {

constexpr Address kLowestAddress = 0x10000;
// Both struct r_debug and the public part of struct link_map, in <link.h>.
constexpr std::size_t kWordsPerStruct = 5;

struct LinkedObject {
  Address bias;
  Address dynamic;
  std::string_view path;
};

// struct r_debug, a struct link_map for each object, and their paths.
Bytes listAt(Address start, const Arch& arch, std::span<const LinkedObject> objects) {
  const auto node = [&](std::size_t index) { return start + (index + 1) * kWordsPerStruct * arch.wordSize; };
  StructWriter out(arch);
  constexpr Word kVersion = 1;
  out.words({kVersion, node(0), 0, 0, 0});
  Address path = node(objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const Address next = i + 1 < objects.size() ? node(i + 1) : 0;
    out.words({objects[i].bias, path, objects[i].dynamic, next, i > 0 ? node(i - 1) : 0});
    path += objects[i].path.size() + 1;
  }
  for (const LinkedObject& object : objects) out.cString(object.path);
  return {out.bytes().begin(), out.bytes().end()};
}

Address freeAddress(std::span<const Area> areas, std::size_t size) {
  Address start = kLowestAddress;
  for (const Area& area : areas) {
    if (area.start < start + size) start = std::max(start, area.end);
  }
  return start;
}

}  // namespace

void addLinkMap(Sample& sample, const Arch& arch, const AddressSpace& space,
                std::span<const std::string> paths) {
  const std::optional<std::size_t> program = programOf(arch, space);
  if (!program) return;
  const ImageHeaders headers = headersOf(arch, space, *program);
  const ByteView dynamic =
      space.fileBytes(headers.dynamic.start, static_cast<std::size_t>(headers.dynamic.size));
  if (headers.debugSlot == 0 || dynamic.empty()) return;

  // The program comes first, and has no name.
  std::vector<LinkedObject> objects{{space.modules()[*program].bias, headers.dynamic.start, ""}};
  for (std::size_t i = 0; i < space.modules().size(); ++i) {
    if (i != *program && !isVdso(space.modules()[i]))
      objects.push_back({space.modules()[i].bias, headersOf(arch, space, i).dynamic.start, paths[i]});
  }
  const Address start = freeAddress(memoryMap(space, sample), listAt(0, arch, objects).size());
  sample.regions.push_back({.start = start, .bytes = listAt(start, arch, objects)});

  Region patched{.start = headers.dynamic.start, .bytes = {dynamic.begin(), dynamic.end()}};
  std::memcpy(patched.bytes.data() + (headers.debugSlot - patched.start), &start, arch.wordSize);
  sample.regions.push_back(std::move(patched));
}

}  // namespace unwindcheck
