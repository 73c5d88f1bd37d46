#include "arch/kernel.hpp"

#include <algorithm>

#include "arch/folders.hpp"

namespace unwindcheck {

#define DECLARE(folder)             \
  namespace folder {                \
  extern const KernelFacts kKernel; \
  }
UNWINDCHECK_EACH_ARCH(DECLARE)

const KernelFacts& kernelFactsOf(const Arch& arch) {
#define LIST(folder) &folder::kKernel,
  static constexpr std::array all{UNWINDCHECK_EACH_ARCH(LIST)};
  return **std::ranges::find(all, &arch, [](const KernelFacts* facts) { return &facts->arch; });
}

}  // namespace unwindcheck
