// What call frame information can say on an architecture, as far as a sample can depend on it.
#pragma once

#include <vector>

#include "arch/arch.hpp"
#include "cfi/misreading.hpp"

namespace unwindcheck::cfi {

struct NamedFeature {
  Feature feature;
  // Such as "operators" and "shra".
  std::string_view group;
  std::string name;
};

// The features of a group are adjacent, and every architecture has the same groups.
std::vector<NamedFeature> featuresOf(const Arch& arch);

}  // namespace unwindcheck::cfi
