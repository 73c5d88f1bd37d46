#include "judge/results.hpp"

#include <algorithm>

namespace unwindcheck {
namespace {

template <typename Element, typename Key>
void sortUniquely(std::vector<Element>& elements, Key key) {
  std::ranges::stable_sort(elements, {}, key);
  elements.erase(std::ranges::unique(elements, {}, key).begin(), elements.end());
}

}  // namespace

void Results::putInOrder() {
  std::ranges::sort(runs, {}, &Run::key);
  sortUniquely(fixed, [](const Finding& finding) { return finding.id.text(); });
  sortUniquely(withoutBaseline,
               [](const BackendIdentity& backend) { return std::tie(backend.name, backend.version); });
}

}  // namespace unwindcheck
