// `unwindcheck check`, run against a baseline of the unchanged library.
#pragma once

#include "planting/workshop.hpp"

namespace unwindcheck {

// The check ended with neither 0 nor 1.
class CouldNotCheck : public Error {
 public:
  using Error::Error;
};

class Gate {
 public:
  // Adopts what the unchanged library does with today's corpus, and makes sure that this is green.
  Gate(const TreeBuild& unchanged, double timeout);

  // The first new finding of `program`. Families are checked one by one, up to the first that is red.
  std::optional<std::string> firstFinding(const Arch& arch, const Path& program);

 private:
  struct Result {
    bool isRed = false;
    std::string finding;
    std::string caseName;
    // All that is new is a timeout.
    bool isSlow = false;
  };

  Result check(const Arch& arch, const Path& program, const std::string& cases, double timeout) const;
  Path baseline(const Arch& arch) const { return folder_ / fmt::format("{}.toml", arch.name); }

  const TreeBuild& unchanged_;
  ScratchDirectory folder_;
  double timeout_;
  // Globs; the one that caught the last fault comes first.
  std::map<const Arch*, std::vector<std::string>> families_;
};

// Runs `check` on one architecture, with a backend of these words.
CommandResult runCheck(const Arch& arch, const std::vector<std::string>& backend,
                       const std::vector<std::string>& options);

}  // namespace unwindcheck
