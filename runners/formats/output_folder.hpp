#pragma once

#include <mutex>
#include <vector>

#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace unwindcheck {

// A folder that is new or empty, and that gets only new files. Unless `keep` is called, what was made in it
// goes again, also on Ctrl-C.
class OutputFolder {
 public:
  explicit OutputFolder(Path path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder() { undo(); }

  const Path& path() const { return path_; }

  // `name` is relative and may have folders. What comes from a recording goes through plainFileName first.
  FileDescriptor create(const Path& name);
  void write(const Path& name, ByteView content);
  void keep();

 private:
  void makeFolder(const Path& folder);
  void undo();

  Path path_;
  std::mutex mutex_;
  std::vector<Path> made_;
  InterruptGuard guard_{[this] { undo(); }};
};

// Any text as one short, visible part of a path. Ordinary file names stay as they are.
std::string plainFileName(std::string_view name);

}  // namespace unwindcheck
