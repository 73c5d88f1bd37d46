// Writes a random case; see docs/cases.md.
#include <fmt/format.h>

#include <string>

#include "generator/source_text.hpp"
#include "support/bytes.hpp"
#include "support/files.hpp"

int main(int count, char** arguments) try {
  using namespace unwindcheck;
  if (count != 5) throw std::invalid_argument("usage: generate-case SEED FUNCTIONS CONTEXTS STEM");
  const generator::CallGraph graph = generator::makeCallGraph(
      {std::stoull(arguments[1]), std::stoul(arguments[2]), std::stoul(arguments[3])});
  const std::string stem = arguments[4];
  writeFileAtomically(stem + ".c", asBytes(generator::compiledHalf(graph)));
  writeFileAtomically(stem + ".S", asBytes(generator::assembledHalf(graph)));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "generate-case: {}\n", error.what());
  return 2;
}
