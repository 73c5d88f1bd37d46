// That the declared chains are the true ones is checked whenever a generated case is recorded.
#include <gmock/gmock.h>

#include <set>

#include "generator/source_text.hpp"

namespace unwindcheck::generator {
namespace {

std::string textOf(std::uint64_t seed) {
  const CallGraph graph = makeCallGraph({seed, 13, 100});
  return compiledHalf(graph) + assembledHalf(graph);
}

std::size_t countRuns(const CallGraph& graph, std::size_t index, std::set<std::size_t>& reached) {
  reached.insert(index);
  std::size_t runs = 1;
  for (const std::size_t callee : graph.functions[index].callees) runs += countRuns(graph, callee, reached);
  return runs;
}

TEST(Generator, TheSeedAloneDecidesTheProgram) {
  EXPECT_EQ(textOf(1), textOf(1));
  EXPECT_NE(textOf(1), textOf(2));
}

TEST(Generator, EveryFunctionRunsAndCompiledOnesDeclareChains) {
  std::set<Shape> shapes;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const CallGraph graph = makeCallGraph({seed, 13, 100});
    std::set<std::size_t> reached;
    EXPECT_GE(countRuns(graph, 0, reached), 100);
    EXPECT_EQ(reached.size(), 13);
    for (const Function& function : graph.functions) {
      shapes.insert(function.shape);
      EXPECT_EQ(function.declarations.empty(), isAssembled(function.shape));
    }
  }
  EXPECT_EQ(shapes.size(), static_cast<std::size_t>(Shape::tailJump) + 1);
}

TEST(Generator, RefusesTooFewFunctions) { EXPECT_THROW(makeCallGraph({1, 4, 10}), std::invalid_argument); }

}  // namespace
}  // namespace unwindcheck::generator
