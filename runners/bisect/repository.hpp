// The user's git repository, which is only read, and the private clone in which the work is done.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "support/scratch_directory.hpp"

namespace unwindcheck {

struct Commit {
  std::string hash;
  // The short hash and the subject.
  std::string title;

  bool operator==(const Commit&) const = default;
};

class Repository {
 public:
  // `directory` is the top of a checkout, a folder in one, or a bare repository. Takes git's variables, such
  // as the GIT_DIR that a hook inherits, out of the environment: they would lead a command to the user's
  // files.
  explicit Repository(Path directory);

  Commit commitNamed(const std::string& revision) const;
  // Empty if they have no common ancestor.
  std::optional<Commit> mergeBase(const Commit& one, const Commit& other) const;
  // The hash, author, date and message.
  std::string describe(const Commit& commit) const;

  const Path& directory() const { return directory_; }
  const Path& gitDirectory() const { return gitDirectory_; }
  // `directory`, from the top of the checkout.
  const Path& prefix() const { return prefix_; }

 private:
  Path directory_;
  Path gitDirectory_;
  Path prefix_;
};

// The values are the exit statuses that `git bisect run` wants.
enum class Side { before = 0, after = 1, unknown = 125 };

// Lies in scratch space and borrows the repository's objects. Runs no hooks.
class Clone {
 public:
  explicit Clone(const Repository& repository);

  // The counterpart of the repository's `directory`.
  Path tree() const { return top_ / repository_.prefix(); }
  // Keeps the untracked files, so that a build in place is incremental.
  void checkOut(const Commit& commit) const;

  // Hears of a commit, and of how many may still be the one that is sought.
  using Test = std::function<Side(const Commit&, std::size_t suspects)>;
  // The first commit that is like `after`; or, oldest first, all that may be, if some side stays unknown.
  std::vector<Commit> bisect(const Commit& before, const Commit& after, const Test& test) const;

 private:
  std::vector<std::string> suspects() const;

  const Repository& repository_;
  ScratchDirectory scratch_;
  Path top_ = scratch_ / "checkout";
};

}  // namespace unwindcheck
