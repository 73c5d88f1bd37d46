// The data files, in a folder for each library.
#pragma once

#include <map>

#include "arch/arch.hpp"
#include "planting/line_rules.hpp"
#include "support/files.hpp"

namespace unwindcheck {

struct PopulationFile {
  // From the top of the tree.
  std::string path;
  std::vector<std::string> functions;
  std::vector<const Arch*> archs;
};

struct Population {
  std::vector<PopulationFile> files;
  Exclusions exclusions;
  // Lines of those functions that no well-formed input reaches.
  std::vector<LineRule> unreachable;
};

struct Equivalents {
  // The reasons, by fault id.
  std::map<std::string, std::string> single;
  std::vector<LineRule> kinds;
};

Path plantingFolder();
Population readPopulation(std::string_view backend);
Equivalents readEquivalents(std::string_view backend);

}  // namespace unwindcheck
