// A random program, before it is written as C and assembly.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace unwindcheck::generator {

enum class Shape : std::uint8_t {
  // Left to the compiler.
  plain,
  locals,
  savedRegisters,
  variableSize,
  overAligned,
  overAlignedVariableSize,
  stackArguments,
  coldCalls,
  indirectCalls,
  // In assembly.
  frameRecord,
  movingSp,
  storedCfa,
  tailJump,
};

inline bool isAssembled(Shape shape) { return shape >= Shape::frameRecord; }

// The chain that a function has on one of its runs.
struct Declaration {
  // How many times compiled functions have been entered by then.
  unsigned entries;
  std::string chain;
};

struct Function {
  std::string name;
  Shape shape;
  // From 1 to 12. Sets the size of the frame, or how many values it holds.
  unsigned size;
  // Later functions only, so there is no cycle.
  std::vector<std::size_t> callees;
  std::vector<Declaration> declarations;
};

struct CallGraph {
  // The first is main.
  std::vector<Function> functions;
  // Entries to compiled functions in a whole run.
  unsigned entries = 0;
};

struct Recipe {
  std::uint64_t seed;
  std::size_t functions;
  // At least this many calls are made, each in a calling context of its own.
  std::size_t contexts;
};

// One recipe gives the same graph with any compiler and standard library.
CallGraph makeCallGraph(const Recipe& recipe);

}  // namespace unwindcheck::generator
