#include "arch/arch.hpp"

#include <algorithm>
#include <cctype>

#include "arch/folders.hpp"
#include "support/error.hpp"
#include "support/suggestion.hpp"

namespace unwindcheck {

#define DECLARE(folder)    \
  namespace folder {       \
  extern const Arch kArch; \
  }
UNWINDCHECK_EACH_ARCH(DECLARE)

const RegisterInfo* Arch::findRegister(DwarfReg reg) const {
  const auto found = std::ranges::find(registers, reg, &RegisterInfo::dwarf);
  return found == registers.end() ? nullptr : &*found;
}

std::span<const Arch* const> allArchs() {
#define LIST(folder) &folder::kArch,
  static constexpr std::array archs{UNWINDCHECK_EACH_ARCH(LIST)};
  return archs;
}

const Arch& archNamed(std::string_view name) {
  const auto matches = [name](std::string_view known) {
    return std::ranges::equal(known, name, {}, {}, [](unsigned char letter) { return std::tolower(letter); });
  };
  std::vector<std::string_view> names;
  for (const Arch* arch : allArchs()) {
    if (matches(arch->name) || std::ranges::any_of(arch->aliases, matches)) return *arch;
    names.push_back(arch->name);
    names.insert(names.end(), arch->aliases.begin(), arch->aliases.end());
  }
  throw Error("unknown architecture '{}'{}; use one of {}", name, didYouMean(name, names), knownArchNames());
}

const Arch* archOfElf(std::uint16_t machine, unsigned wordSize) {
  for (const Arch* arch : allArchs()) {
    if (arch->elfMachine == machine && arch->wordSize == wordSize) return arch;
  }
  return nullptr;
}

std::string knownArchNames() {
  std::string names;
  for (const Arch* arch : allArchs()) names.append(names.empty() ? "" : ", ").append(arch->name);
  return names;
}

}  // namespace unwindcheck
