// The baseline files of one check: the user's, or those that ship for each backend's version.
#pragma once

#include <optional>

#include "judge/gate.hpp"

namespace unwindcheck {

// A shipped baseline that grows beyond this is split by architecture.
constexpr std::size_t kMaxBaselineBytes = 1'500'000;

Path shippedBaselineFolder();

class BaselineStore {
 public:
  // `file`, if given, replaces those in `folder`. Unless it is to be updated, it must exist.
  BaselineStore(std::optional<Path> file, Path folder, bool willUpdate);

  // Reads what runs like this one will need, so that a bad file is refused before the work.
  void prepare(const Run& run);

  // All that was read, in a form that does not depend on how the files were saved.
  std::string contents() const;

  Results gate(std::vector<Run> runs, const Scope& scope);

  // Returns the files that changed.
  std::vector<Path> update(std::vector<Run>& runs, const Scope& scope, const std::string& reason);

 private:
  std::optional<Baseline>& load(const Path& path);
  Path pathFor(const Run& run) const;
  std::map<Path, std::vector<Run*>> byPath(std::vector<Run>& runs) const;

  std::optional<Path> file_;
  Path folder_;
  bool willUpdate_;
  // Empty for a file that does not exist.
  std::map<Path, std::optional<Baseline>> baselines_;
};

}  // namespace unwindcheck
