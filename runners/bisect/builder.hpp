// Makes a backend from the revision that is checked out.
#pragma once

#include "judge/selection.hpp"
#include "source/tree_build.hpp"

namespace unwindcheck {

struct Recipe {
  // libunwind or libdw. With neither this nor `backendCommand`, the tree tells.
  std::optional<std::string> backend;
  // For a shell. Both run in the tree.
  std::optional<std::string> buildCommand;
  std::optional<std::string> backendCommand;
  // The tree is one of Linux, and the build command leaves its image here.
  std::optional<std::string> kernel;
};

// Throws TreeDoesNotBuild.
void runBuildCommand(const std::string& command, const Path& tree);

// Whether `id`, which may be a pattern, speaks of this case.
inline bool isWhere(const Arch* arch, const std::string& caseName, const FindingId& id) {
  return arch == id.arch && matchesGlob(id.caseName, escapeName(caseName));
}

class Builder {
 public:
  // `tree` is where the revisions of `origin` are checked out; one is there already.
  Builder(Recipe recipe, Path tree, const Path& origin);

  // Throws TreeDoesNotBuild.
  BackendSource build(std::span<const SelectedRecording> recordings) const;

 private:
  Recipe recipe_;
  Path tree_;
  std::optional<TreeBuild> known_;
};

}  // namespace unwindcheck
