#include "arch/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arch/folders.hpp"

namespace unwindcheck {

#define DECLARE(folder)                                  \
  namespace folder {                                     \
  InstructionText spell(ByteView code, Address address); \
  }
UNWINDCHECK_EACH_ARCH(DECLARE)

InstructionText spellInstruction(const Arch& arch, ByteView code, Address address) {
#define LIST(folder) &folder::spell,
  static constexpr std::array spellers{UNWINDCHECK_EACH_ARCH(LIST)};
  return spellers.at(std::ranges::find(allArchs(), &arch) - allArchs().begin())(code, address);
}

InstructionText spellByte(ByteView code) { return {1, fmt::format(".byte {:#04x}", code[0])}; }

}  // namespace unwindcheck
