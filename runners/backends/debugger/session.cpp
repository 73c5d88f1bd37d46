#include "backends/debugger/session.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <sstream>

#include "support/scratch_directory.hpp"

namespace unwindcheck {
namespace {

std::string pathOf(const FileDescriptor& file) { return fmt::format("/proc/{}/fd/{}", getpid(), file.get()); }

// Returns the socket's file, which outlives its name. Going through /proc keeps the address short enough
// whatever TMPDIR is.
FileDescriptor listenPrivately(const FileDescriptor& listener) {
  const ScratchDirectory scratch;
  const FileDescriptor folder = openFile(scratch.path(), O_PATH);
  const std::string path = pathOf(folder) + "/stub";
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), 1) != 0)
    throw systemError("cannot make a socket in {}", scratch.path().string());
  return openFile(path, O_PATH);
}

// False at the end.
bool readMore(const FileDescriptor& source, std::string& text) {
  std::array<char, 16384> buffer;
  const ssize_t count = read(source.get(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
  return count > 0;
}

std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

}  // namespace

DebuggerSession::DebuggerSession(const std::vector<std::string>& arguments, EndMarker marker,
                                 ReplayStub& stub)
    : stub_(stub),
      marker_(std::move(marker)),
      listener_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      socketFile_(listenPrivately(listener_)),
      child_({.arguments = arguments,
              .inheritEnvironment = false,
              .input = input_.readEnd.get(),
              .output = output_.writeEnd.get(),
              .errors = output_.writeEnd.get()}) {
  output_.writeEnd = {};
}

std::string DebuggerSession::socketPath() const { return pathOf(socketFile_); }

std::vector<std::string> DebuggerSession::run(const std::string& commands) {
  writeAll(input_.writeEnd.get(), asBytes(commands + marker_.command));
  std::string printed;
  std::size_t searched = 0;
  while (printed.find(marker_.output, searched) == std::string::npos) {
    searched = printed.size() - std::min(printed.size(), marker_.output.size());
    std::array waiting{pollfd{output_.readEnd.get(), POLLIN},
                       pollfd{connection_ ? connection_.get() : listener_.get(), POLLIN}};
    poll(waiting.data(), waiting.size(), -1);
    if (waiting[1].revents != 0) serveStub();
    if (waiting[0].revents != 0 && !readMore(output_.readEnd, printed)) {
      throw DebuggerEnded("the debugger ended with {}", child_.wait().describe());
    }
  }
  return linesOf(printed.substr(0, printed.find(marker_.output, searched)));
}

void DebuggerSession::serveStub() {
  if (!connection_) {
    connection_ = FileDescriptor(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    stub_.startConnection();
  } else if (readMore(connection_, packets_)) {
    const std::string response = stub_.respond(packets_);
    send(connection_.get(), response.data(), response.size(), MSG_NOSIGNAL);
  } else {
    connection_ = {};
  }
}

}  // namespace unwindcheck
