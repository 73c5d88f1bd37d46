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
};

class Builder {
 public:
  // `tree` is where the revisions of `origin` are checked out; one is there already.
  Builder(Recipe recipe, Path tree, const Path& origin);

  // Throws TreeDoesNotBuild.
  BackendSource build(std::span<const SelectedRecording> recordings) const;

 private:
  void runBuildCommand() const;

  Recipe recipe_;
  Path tree_;
  std::optional<TreeBuild> known_;
};

}  // namespace unwindcheck
