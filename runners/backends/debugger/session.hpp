#pragma once

#include "backends/debugger/replay_stub.hpp"
#include "support/child_process.hpp"

namespace unwindcheck {

class DebuggerEnded : public Error {
 public:
  using Error::Error;
};

// How to tell that a debugger has done what it was asked.
struct EndMarker {
  std::string command;
  // What that command prints last.
  std::string output;
};

// A debugger that reads commands from us, with an empty environment, and the stub that it can connect to.
class DebuggerSession {
 public:
  DebuggerSession(const std::vector<std::string>& arguments, EndMarker marker, ReplayStub& stub);

  // A Unix socket that has no name in any folder, and so leaves nothing behind.
  std::string socketPath() const;

  // Serves the stub until the commands, each of which ends in a newline, are done. Returns the lines that
  // they printed, errors included.
  std::vector<std::string> run(const std::string& commands);

 private:
  void serveStub();

  ReplayStub& stub_;
  EndMarker marker_;
  FileDescriptor listener_;
  FileDescriptor socketFile_;
  FileDescriptor connection_;
  std::string packets_;
  // We keep the reading end of the input open, so that writing to a dead debugger raises no SIGPIPE.
  Pipe input_;
  Pipe output_;
  ChildProcess child_;
};

}  // namespace unwindcheck
