#include "generator/call_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace unwindcheck::generator {
namespace {

constexpr std::size_t kLevels = 4;
constexpr std::size_t kDeclarationsPerFunction = 2;
constexpr std::array kShapeNames{"plain", "locals",   "saved",  "variable", "aligned", "drap", "arguments",
                                 "cold",  "indirect", "record", "moving",   "stored",  "jump"};
static_assert(kShapeNames.size() == static_cast<std::size_t>(Shape::tailJump) + 1);

// SplitMix64. The standard library's distributions differ from one implementation to the next.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::size_t below(std::size_t limit) {
    std::uint64_t value = state_ += 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return (value ^ (value >> 31)) % limit;
  }

 private:
  std::uint64_t state_;
};

// Calls go only to a deeper level, which bounds the depth of a chain. main is alone in level 0.
std::size_t levelStart(std::size_t level, std::size_t functions) {
  return level == 0 ? 0 : 1 + (level - 1) * (functions - 1) / kLevels;
}

std::size_t randomMember(Random& random, std::size_t level, std::size_t functions) {
  const std::size_t start = levelStart(level, functions);
  return start + random.below(levelStart(level + 1, functions) - start);
}

std::size_t countContexts(const std::vector<Function>& functions) {
  std::vector<std::size_t> below(functions.size(), 1);
  for (std::size_t i = functions.size(); i-- > 0;) {
    for (const std::size_t callee : functions[i].callees) below[i] += below[callee];
  }
  return below[0];
}

void addCalls(Random& random, std::vector<Function>& functions, std::size_t contexts) {
  const std::size_t count = functions.size();
  for (std::size_t level = 1; level <= kLevels; ++level) {
    for (std::size_t i = levelStart(level, count); i < levelStart(level + 1, count); ++i)
      functions[randomMember(random, level - 1, count)].callees.push_back(i);
  }
  while (countContexts(functions) < contexts) {
    const std::size_t level = random.below(kLevels);
    const std::size_t caller = randomMember(random, level, count);
    const std::size_t calleeLevel = std::min(kLevels, level + (random.below(4) == 0 ? 2 : 1));
    functions[caller].callees.push_back(randomMember(random, calleeLevel, count));
  }
}

// Follows the program's calls in order, and keeps an even sample of each function's chains.
class Rehearsal {
 public:
  Rehearsal(Random& random, CallGraph& graph)
      : random_(random), graph_(graph), runs_(graph.functions.size()) {}

  void run(std::size_t index, const std::string& callers) {
    Function& function = graph_.functions[index];
    const std::string chain = function.name + " " + callers;
    if (!isAssembled(function.shape)) {
      const Declaration declaration{++graph_.entries, chain};
      const std::size_t slot = random_.below(++runs_[index]);
      if (function.declarations.size() < kDeclarationsPerFunction) {
        function.declarations.push_back(declaration);
      } else if (slot < kDeclarationsPerFunction) {
        function.declarations[slot] = declaration;
      }
    }
    for (std::size_t i = 0; i < function.callees.size(); ++i) {
      const bool isJump = function.shape == Shape::tailJump && i + 1 == function.callees.size();
      run(function.callees[i], isJump ? callers : chain);
    }
  }

 private:
  Random& random_;
  CallGraph& graph_;
  std::vector<std::size_t> runs_;
};

}  // namespace

CallGraph makeCallGraph(const Recipe& recipe) {
  if (recipe.functions <= kLevels)
    throw std::invalid_argument(fmt::format("a graph needs more than {} functions", kLevels));
  Random random(recipe.seed);
  CallGraph graph;
  graph.functions.push_back({"main", Shape::plain, 1});
  while (graph.functions.size() < recipe.functions) {
    const std::size_t shape = random.below(kShapeNames.size());
    graph.functions.push_back({fmt::format("{}{}", kShapeNames[shape], graph.functions.size()),
                               static_cast<Shape>(shape), static_cast<unsigned>(1 + random.below(12))});
  }
  addCalls(random, graph.functions, recipe.contexts);
  Rehearsal(random, graph).run(0, "_start");
  return graph;
}

}  // namespace unwindcheck::generator
