#pragma once

#include "arch/execution.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// The guest shares QEMU's descriptors. While this lives the low numbers are taken, so that a log which is
// opened now gets a high one, and a guest's `dup2(file, 3)` cannot send the log into its file.
class LowDescriptorsTaken {
 public:
  LowDescriptorsTaken();
  LowDescriptorsTaken(const LowDescriptorsTaken&) = delete;
  LowDescriptorsTaken& operator=(const LowDescriptorsTaken&) = delete;
  ~LowDescriptorsTaken();

  // Takes those that have become free since.
  void takeFree();

 private:
  FileDescriptor placeholder_;
  std::vector<int> taken_;
};

// The registers of the calling QEMU thread. This plugin interface has no way to read them, but QEMU's
// `-d cpu,tid` log has them, flushed just before each block runs.
class RegisterLog {
 public:
  // `file` is this thread's log, with its first entry already in it.
  RegisterLog(const Execution& execution, const Path& file);

  // The state in the newest entry.
  const Registers& read();
  // For after a system call: daemons close every descriptor.
  void reopenIfClosed();
  // For a forked child, which shares the pipe with its parent.
  void discardFromNowOn() const;

 private:
  void connect(ByteView unread);

  const Execution& execution_;
  // QEMU's descriptor for the log, which now leads into the pipe.
  int logDescriptor_;
  FileDescriptor pipe_;
  std::array<char, 65536> text_;
  Registers registers_;
};

}  // namespace unwindcheck
