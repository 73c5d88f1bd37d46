#include "support/child_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

// vfork keeps the cost of starting a backend independent of how much the tool has loaded.
#define BOOST_POSIX_HAS_VFORK 1
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
#include <boost/process/search_path.hpp>

#include "support/error.hpp"

namespace unwindcheck {

namespace bp = boost::process;

struct ChildProcess::Handle {
  bp::child child;
};

namespace {

// Runs in the child, between vfork and exec.
struct PrepareChild : bp::extend::handler {
  const Command& command;
  char* const* arguments;

  template <typename Executor>
  void on_exec_setup(Executor& executor) const {  // NOLINT(readability-identifier-naming): Boost's name
    static const std::array<char*, 1> noVariables{};
    // Set here because Boost's own argument handling rewrites quotes and drops empty strings.
    executor.cmd_line = arguments;
    if (!command.inheritEnvironment) executor.env = const_cast<char**>(noVariables.data());
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(command.input, STDIN_FILENO);
    dup2(command.output, STDOUT_FILENO);
    dup2(command.errors, STDERR_FILENO);
    if (chdir(command.directory.c_str()) != 0) _exit(EXIT_FAILURE);
  }
};

bp::child launch(const Command& command) {
  const std::string& name = command.arguments.at(0);
  const std::optional<Path> program = findProgram(name);
  if (!program) throw Error("cannot run {}: there is no such executable", name);
  std::vector<char*> arguments;
  arguments.reserve(command.arguments.size() + 1);
  for (const std::string& argument : command.arguments)
    arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);

  std::error_code failure;
  bp::child child(bp::exe = program->string(), PrepareChild{{}, command, arguments.data()},
                  bp::posix::use_vfork, failure);
  if (failure) throw Error("cannot run {}: {}", name, failure.message());
  return child;
}

ExitStatus statusOf(const bp::child& child) {
  const int status = child.native_exit_code();
  return WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)}
                             : ExitStatus{.code = WEXITSTATUS(status)};
}

}  // namespace

std::string ExitStatus::describe() const {
  if (signal == 0) return fmt::format("exit status {}", code);
  const char* name = sigabbrev_np(signal);
  return name != nullptr ? fmt::format("signal SIG{}", name) : fmt::format("signal {}", signal);
}

ChildProcess::ChildProcess(const Command& command)
    : handle_(std::make_unique<Handle>(Handle{launch(command)})), guard_([this] { kill(); }) {}

ChildProcess::~ChildProcess() {
  kill();
  std::error_code ignored;
  handle_->child.wait(ignored);
}

pid_t ChildProcess::pid() const { return handle_->child.id(); }

// SIGKILL, because a QEMU that is held by its GDB stub survives SIGTERM.
void ChildProcess::kill() const { killpg(pid(), SIGKILL); }

ExitStatus ChildProcess::wait() {
  handle_->child.wait();
  return statusOf(handle_->child);
}

std::optional<ExitStatus> ChildProcess::waitFor(std::chrono::steady_clock::duration limit) {
  // Boost's own timed wait is deprecated as unreliable: it swaps the process's SIGCHLD handler.
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (handle_->child.running()) {
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return statusOf(handle_->child);
}

CommandResult runCommand(Command command) {
  const FileDescriptor nothing = openFile("/dev/null", O_RDONLY);
  const MemoryFile output;
  const MemoryFile errors;
  command.input = nothing.get();
  command.output = output.descriptor();
  command.errors = errors.descriptor();
  const ExitStatus status = ChildProcess(command).wait();
  return {status, readFile(output.path()), readFile(errors.path())};
}

std::optional<Path> findProgram(const std::string& name) {
  const Path path = name.find('/') == std::string::npos ? bp::search_path(name).string() : name;
  if (!std::filesystem::is_regular_file(path) || access(path.c_str(), X_OK) != 0) return std::nullopt;
  return absolute(path);
}

}  // namespace unwindcheck
