#pragma once

#include "arch/execution.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// The registers of the calling QEMU thread. This plugin interface has no way to read them, but QEMU's
// `-d cpu,tid` log has them, flushed just before each block runs.
class RegisterLog {
 public:
  // `file` is this thread's log, with its first entry already in it.
  RegisterLog(const Execution& execution, const Path& file);

  // The state in the newest entry.
  const Registers& read();
  // For a forked child, which shares the pipe with its parent.
  void discardFromNowOn() const;

 private:
  const Execution& execution_;
  // QEMU's descriptor for the log, which now leads into the pipe.
  int logDescriptor_;
  FileDescriptor pipe_;
  std::array<char, 65536> text_;
  Registers registers_;
};

}  // namespace unwindcheck
