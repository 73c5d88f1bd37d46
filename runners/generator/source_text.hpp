#pragma once

#include "generator/call_graph.hpp"

namespace unwindcheck::generator {

// The two halves of a freestanding case. Both serve every architecture.
std::string compiledHalf(const CallGraph& graph);
std::string assembledHalf(const CallGraph& graph);

}  // namespace unwindcheck::generator
