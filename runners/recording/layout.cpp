#include "recording/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace unwindcheck {

bool Module::contains(Address address) const {
  return std::ranges::any_of(image->segments(), [&](const ElfImage::Segment& segment) {
    return address - bias - segment.address < segment.memorySize;
  });
}

std::string Place::describe() const { return fmt::format("{}+{:#x}", function, offset); }

const Module* Layout::findModule(Address address) const {
  const auto found =
      std::ranges::find_if(modules, [&](const Module& module) { return module.contains(address); });
  return found == modules.end() ? nullptr : &*found;
}

Place Layout::placeOf(Address address) const {
  const Module* module = findModule(address);
  if (module == nullptr) return {"[anonymous]", address % 4096};
  const ElfImage& image = *module->image;
  const Address linked = address - module->bias;
  if (const ElfImage::Symbol* symbol = image.findFunction(linked))
    return {symbol->name, linked - symbol->address};
  for (const ElfImage::Section& section : image.sections()) {
    if (section.executable && linked - section.address < section.size) {
      return {image.name() + ":" + section.name, linked - section.address};
    }
  }
  return {image.name(), linked};
}

Place Layout::placeOf(const Frame& caller) const {
  if (caller.kind != FrameKind::call) return placeOf(caller.pc);
  Place place = placeOf(caller.pc - 1);
  ++place.offset;
  return place;
}

}  // namespace unwindcheck
