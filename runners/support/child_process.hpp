#pragma once

#include <unistd.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace unwindcheck {

struct Command {
  // No shell sees these. The first is looked up in PATH unless it holds a slash.
  std::vector<std::string> arguments;
  Path directory = ".";
  bool inheritEnvironment = true;
  int input = STDIN_FILENO;
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
};

struct ExitStatus {
  int code = 0;
  // Not 0 when a signal ended the process.
  int signal = 0;

  bool succeeded() const { return code == 0 && signal == 0; }
  // "exit status 3" or "signal SIGSEGV".
  std::string describe() const;
};

// A process in a session of its own. It and its descendants never outlive this object, and it does not
// outlive the thread that started it.
class ChildProcess {
 public:
  explicit ChildProcess(const Command& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t pid() const;
  ExitStatus wait();
  std::optional<ExitStatus> waitFor(std::chrono::steady_clock::duration limit);
  void kill() const;

 private:
  struct Handle;
  std::unique_ptr<Handle> handle_;
  InterruptGuard guard_;
};

struct CommandResult {
  ExitStatus status;
  std::string output;
  std::string errors;
};

// Runs a command to its end with no input, and keeps what it printed.
CommandResult runCommand(Command command);

std::optional<Path> findProgram(const std::string& name);

}  // namespace unwindcheck
