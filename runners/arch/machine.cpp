#include "arch/machine.hpp"

#include <algorithm>

#include "arch/folders.hpp"

namespace unwindcheck {

#define DECLARE(folder)          \
  namespace folder {             \
  extern const Machine kMachine; \
  }
UNWINDCHECK_EACH_ARCH(DECLARE)

const Machine& machineOf(const Arch& arch) {
#define LIST(folder) &folder::kMachine,
  static constexpr std::array machines{UNWINDCHECK_EACH_ARCH(LIST)};
  return **std::ranges::find(machines, &arch, [](const Machine* machine) { return &machine->arch; });
}

}  // namespace unwindcheck
