#include "arch/debugging.hpp"

#include <algorithm>
#include <cstring>

#include "arch/folders.hpp"
#include "support/error.hpp"

namespace unwindcheck {

#define DECLARE(folder)              \
  namespace folder {                 \
  extern const Debugging kDebugging; \
  }
UNWINDCHECK_EACH_ARCH(DECLARE)

TargetFeature& TargetFeature::add(std::string_view names, std::size_t bytes, std::optional<Word> value) {
  for (std::size_t start = 0; start < names.size();) {
    const std::size_t end = std::min(names.find(' ', start), names.size());
    registers.push_back({std::string(names.substr(start, end - start)), bytes, value});
    start = end + 1;
  }
  return *this;
}

TargetFeature& TargetFeature::addSeries(std::string_view prefix, int count, std::size_t bytes) {
  for (int i = 0; i < count; ++i) add(fmt::format("{}{}", prefix, i), bytes);
  return *this;
}

void Debugging::store(const Registers& registers, std::span<std::uint8_t> registerSet) const {
  for (std::size_t i = 0; i < generalRegisters.size(); ++i) {
    const RegisterInfo* info = findRegisterNamed(arch, generalRegisters[i]);
    if (info == nullptr) continue;
    const Word value = registers[info->dwarf];
    std::memcpy(&registerSet[i * arch.wordSize], &value, arch.wordSize);
  }
}

void Debugging::load(ByteView registerSet, Registers& registers) const {
  for (std::size_t i = 0; i < generalRegisters.size(); ++i) {
    const RegisterInfo* info = findRegisterNamed(arch, generalRegisters[i]);
    if (info == nullptr) continue;
    registers[info->dwarf] = 0;
    std::memcpy(&registers[info->dwarf], &registerSet[i * arch.wordSize], arch.wordSize);
  }
}

const Debugging& debuggingOf(const Arch& arch) {
#define LIST(folder) &folder::kDebugging,
  for (const Debugging* debugging : {UNWINDCHECK_EACH_ARCH(LIST)}) {
    if (&debugging->arch == &arch) return *debugging;
  }
  throw Error("{} has no description for debuggers", arch.name);
}

const RegisterInfo* findRegisterNamed(const Arch& arch, std::string_view name) {
  const auto found = std::ranges::find(arch.registers, name, &RegisterInfo::name);
  return found == arch.registers.end() ? nullptr : &*found;
}

}  // namespace unwindcheck
