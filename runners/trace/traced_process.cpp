#include "trace/traced_process.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace unwindcheck {

bool TracedProcess::isCode(Address address) {
  const Module* module = discover(address);
  return module != nullptr &&
         std::ranges::any_of(module->image->segments(), [&](const ElfImage::Segment& segment) {
           return segment.executable && address - module->bias - segment.address < segment.fileSize;
         });
}

std::string TracedProcess::describe(Address address) {
  if (discover(address) == nullptr) return fmt::format("{:#x}", address);
  return fmt::format("{:#x} ({})", address, layout().placeOf(address).describe());
}

}  // namespace unwindcheck
