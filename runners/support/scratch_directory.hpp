#pragma once

#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace unwindcheck {

// A private temporary directory that goes with its owner, also on Ctrl-C.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory() { remove(); }

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  void remove() const;

  Path path_;
  InterruptGuard guard_;
};

}  // namespace unwindcheck
