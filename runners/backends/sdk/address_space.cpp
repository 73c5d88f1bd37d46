#include "backends/sdk/address_space.hpp"

#include <unistd.h>

#include <algorithm>

namespace unwindcheck {

AddressSpace::AddressSpace(std::vector<ModuleFile> modules) : modules_(std::move(modules)) {
  const auto pageSize = static_cast<std::size_t>(getpagesize());
  for (const ModuleFile& module : modules_) {
    const ByteView file = files_.emplace_back(module.path).bytes();
    // The rest of a file's last page reads as zeros, here as in the program.
    const std::size_t readable = (file.size() + pageSize - 1) / pageSize * pageSize;
    for (const Mapping& mapping : module.mappings) {
      if (mapping.offset > readable || mapping.size > readable - mapping.offset)
        throw Error("a mapping of {} lies outside its file", module.name);
      const ByteView bytes(file.data() + mapping.offset, static_cast<std::size_t>(mapping.size));
      spans_.push_back({mapping.start, bytes, files_.size() - 1});
    }
  }
  std::ranges::stable_sort(spans_, {}, &Span::start);
}

const AddressSpace::Span* AddressSpace::spanAt(Address address) const {
  const auto after = std::ranges::upper_bound(spans_, address, {}, &Span::start);
  if (after == spans_.begin()) return nullptr;
  const Span& span = after[-1];
  return address - span.start < span.bytes.size() ? &span : nullptr;
}

std::optional<std::size_t> AddressSpace::moduleAt(Address address) const {
  const Span* span = spanAt(address);
  return span != nullptr ? std::optional(span->module) : std::nullopt;
}

ByteView AddressSpace::fileBytes(Address address, std::size_t size) const {
  const Span* span = spanAt(address);
  if (span == nullptr) return {};
  const ByteView rest = span->bytes.subspan(static_cast<std::size_t>(address - span->start));
  return size <= rest.size() ? rest.first(size) : ByteView{};
}

}  // namespace unwindcheck
