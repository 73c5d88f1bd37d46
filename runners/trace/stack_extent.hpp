// Which memory belongs in a sample.
#pragma once

#include "trace/landing.hpp"

namespace unwindcheck {

struct StackExtent {
  Address start;
  Address end;
};

// The memory that the frames from `top` outwards occupy, on however many stacks: disjoint, outermost first.
std::vector<StackExtent> stackExtents(const Activation& top, const SuspendedStacks& suspended);

}  // namespace unwindcheck
