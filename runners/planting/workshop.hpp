// A private build of the distribution's library, in which single files can be compiled again.
#pragma once

#include "planting/population.hpp"
#include "source/tree_build.hpp"
#include "support/child_process.hpp"
#include "support/scratch_directory.hpp"

namespace unwindcheck {

// A C file of the population, as one build compiles it.
struct Unit {
  Command compile;
  Path object;
  // What the preprocessor keeps, by path from the top of the tree.
  std::map<std::string, LineNumbers> lines;

  // For a file as the compiler names it.
  std::string pathInTree(const std::string& name, const Path& top) const;
};

enum class Planting { planted, sameCode, doesNotCompile };

class Workshop {
 public:
  Workshop(const Unwinder& unwinder, const std::string& cflags);

  const Population& population() const { return population_; }
  const TreeBuild& build() const { return build_; }
  const std::vector<Unit>& units(const Arch& arch) const { return units_.at(build_.directoryFor(arch)); }
  std::string source(const PopulationFile& file) const { return readFile(tree_.directory / file.path); }
  // The file's text with all that is outside the population blanked out.
  std::string eligibleCode(const PopulationFile& file) const;

  // Makes `program`, a backend whose library has `text` at that line.
  Planting plant(const Arch& arch, const PopulationFile& file, std::size_t line, const std::string& text,
                 const Path& program) const;

 private:
  SourceTree tree_;
  Population population_;
  TreeBuild build_;
  // By build directory.
  std::map<Path, std::vector<Unit>> units_;
};

}  // namespace unwindcheck
