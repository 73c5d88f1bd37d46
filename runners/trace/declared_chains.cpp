#include "trace/declared_chains.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "support/wire.hpp"

namespace unwindcheck {
namespace {

std::vector<std::string> functionsOf(const Layout& layout, Address pc, const Chain& chain) {
  std::vector<std::string> functions{layout.placeOf(pc).function};
  for (std::size_t number = 1; number <= chain.callers.size(); ++number) {
    functions.push_back(layout.placeOf(chain.frame(number)).function);
  }
  return functions;
}

bool matches(const std::string& declared, const std::vector<std::string>& functions) {
  std::istringstream names(declared);
  auto function = functions.begin();
  for (std::string name; names >> name; ++function) {
    if (name == "...") return true;
    if (function == functions.end()) return false;
    // Compilers add suffixes such as .cold and .constprop.0.
    if (name != "?" && *function != name && !function->starts_with(name + ".")) return false;
  }
  return function == functions.end();
}

}  // namespace

void DeclaredChains::add(const ElfImage& image) {
  const ElfImage::Section* section = image.findSection(".unwindcheck.chains");
  if (section == nullptr) return;
  for (WireReader in(section->bytes); !in.atEnd();) {
    Address address = 0;
    std::memcpy(&address, in.raw(image.arch().wordSize).data(), image.arch().wordSize);
    const std::string names(asText(in.raw(asText(in.rest()).find('\0'))));
    in.raw(1);
    declarations_.emplace(std::pair(&image, address), Declaration{names});
  }
}

void DeclaredChains::check(const Arch& arch, const Layout& layout, const Entry& entry) {
  const Address pc = entry.sample.registers[arch.pc];
  const Module* module = declarations_.empty() ? nullptr : layout.findModule(pc);
  if (module == nullptr) return;
  for (auto [found, end] = declarations_.equal_range({module->image.get(), pc - module->bias}); found != end;
       ++found) {
    Declaration& declaration = found->second;
    declaration.reached = true;
    const auto fits = [&](const Chain& chain) {
      return matches(declaration.names, functionsOf(layout, pc, chain));
    };
    if (std::ranges::none_of(entry.truth.chains, fits)) {
      throw Error(
          "at {} the program declares the chain \"{}\", but it ran \"{}\"; correct the declaration or report "
          "a fault in the tracer",
          layout.placeOf(pc).describe(), declaration.names,
          fmt::join(functionsOf(layout, pc, entry.truth.chains[0]), " "));
    }
  }
}

void DeclaredChains::requireAllReached() const {
  for (const auto& [place, declaration] : declarations_) {
    if (declaration.reached) continue;
    throw Error("{} declares the chain \"{}\" at {:#x}, which never ran; move or remove the declaration",
                place.first->name(), declaration.names, place.second);
  }
}

}  // namespace unwindcheck
