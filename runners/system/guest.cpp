#include "system/guest.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <nlohmann/json.hpp>

#include "arch/machine.hpp"
#include "support/child_process.hpp"
#include "support/install_layout.hpp"
#include "support/scratch_directory.hpp"
#include "support/text.hpp"
#include "support/wire.hpp"
#include "system/channel.hpp"
#include "system/console.hpp"
#include "system/init_protocol.hpp"
#include "system/qemu_launch.hpp"

namespace unwindcheck {
namespace {

using namespace std::chrono_literals;
using Time = std::chrono::steady_clock;

// How often a quiet guest is looked at.
constexpr std::chrono::milliseconds kGlance = 20ms;
// What a program wrote last may reach us after the console has told of its end.
constexpr std::chrono::seconds kLastWords = 3s;

}  // namespace

class GuestMachine::State {
 public:
  explicit State(const GuestOptions& options)
      : arch(*options.kernel.arch),
        deadline(Time::now() + options.timeLimit),
        timeLimit_(options.timeLimit),
        bootLimit_(std::min(options.bootLimit, options.timeLimit)) {
    const std::vector<std::string> words = prepareLaunch(options, scratch_.path());
    channel = listenIn(scratch_.path(), kChannelSocket);
    if (options.gdbStub) gdb = listenIn(scratch_.path(), kGdbSocket);
    if (options.monitor) monitor = listenIn(scratch_.path(), kMonitorSocket);
    const FileDescriptor nothing = openFile("/dev/null", O_RDONLY);
    openFile(scratch_ / kConsoleFile, O_WRONLY | O_CREAT);
    qemu_.emplace(Command{.arguments = words,
                          .directory = scratch_.path(),
                          .input = nothing.get(),
                          .output = qemuOutput_.descriptor(),
                          .errors = qemuOutput_.descriptor()});
    for (FileDescriptor* socket : {&channel, &gdb, &monitor}) {
      if (!*socket) continue;
      await(*socket, POLLIN);
      *socket = FileDescriptor(accept4(socket->get(), nullptr, nullptr, SOCK_CLOEXEC));
    }
  }

  void send(const FileDescriptor& socket, ByteView bytes) {
    while (!bytes.empty()) {
      await(socket, POLLOUT);
      const ssize_t count = ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (count < 0 && errno != EAGAIN) hungUp();
      if (count > 0) bytes = bytes.subspan(count);
    }
  }

  Bytes receive(const FileDescriptor& socket, std::size_t most) {
    await(socket, POLLIN);
    Bytes bytes(std::min<std::size_t>(most, 1 << 16));
    const ssize_t count = read(socket.get(), bytes.data(), bytes.size());
    if (count <= 0) hungUp();
    bytes.resize(count);
    return bytes;
  }

  // One exchange of QEMU's machine protocol, in which events may come at any time.
  nlohmann::json askMonitor(const nlohmann::json& request) {
    send(monitor, asBytes(request.dump()));
    while (true) {
      while (fromMonitor_.find('\n') == std::string::npos) fromMonitor_ += asText(receive(monitor, 4096));
      const std::size_t end = fromMonitor_.find('\n') + 1;
      const auto reply = nlohmann::json::parse(fromMonitor_.substr(0, end));
      fromMonitor_.erase(0, end);
      if (reply.contains("error")) throw failure("QEMU's monitor answered " + reply["error"].dump());
      if (reply.contains("return")) return reply["return"];
    }
  }

  void requireAlive() {
    const std::optional<ExitStatus> qemuEnd = qemu_->waitFor(0s);
    const std::string text = console();
    if (qemuEnd)
      throw failure(qemuEnd->succeeded() ? "the kernel reset the machine"
                                         : "QEMU ended with " + qemuEnd->describe());
    // After a panic QEMU ends by itself, with the whole of it on the console.
    if (text.find(kCannotStart) != std::string::npos && fatalEventIn(text)) throw failure("");
    const Time::time_point now = Time::now();
    if (const std::optional<std::string> end = programEndIn(text)) {
      if (!programEnded_) programEnded_ = now;
      if (end != ExitStatus().describe() || now > *programEnded_ + kLastWords)
        throw failure("the program ended too early, with " + *end);
    }
    if (release.empty() && now > deadline - timeLimit_ + bootLimit_)
      throw failure(fmt::format("the kernel did not come up within {} s", bootLimit_.count()));
    if (now > deadline) throw failure(fmt::format("it did not finish within {} s", timeLimit_.count()));
  }

  std::string console() const { return readFile(scratch_ / kConsoleFile); }

  GuestFailure failure(std::string_view cause) const {
    const std::string text = console();
    std::string details = endOf(text);
    if (!details.empty()) {
      details.insert(0, "\nThe end of its console:");
    } else if (release.empty()) {
      details = fmt::format("\nIts console is empty; a kernel needs {}=y to print there.",
                            machineOf(arch).consoleOption);
    }
    if (const std::string said = endOf(readFile(qemuOutput_.path())); !said.empty())
      details += "\nQEMU said:" + said;
    return GuestFailure("the {} guest failed: {}{}", arch.name, fatalEventIn(text).value_or(printable(cause)),
                        details);
  }

  const Arch& arch;
  const Time::time_point deadline;
  // Empty until init has greeted us.
  std::string release;
  FileDescriptor channel;
  FileDescriptor gdb;
  FileDescriptor monitor;

 private:
  void await(const FileDescriptor& socket, short events) {
    pollfd waiting{socket.get(), events, 0};
    // The time limit holds for a guest that never stops talking, too.
    if (Time::now() > deadline) requireAlive();
    while (poll(&waiting, 1, kGlance.count()) <= 0) requireAlive();
  }

  // QEMU closes its sockets only when it ends.
  [[noreturn]] void hungUp() {
    qemu_->waitFor(kLastWords);
    requireAlive();
    throw failure("QEMU closed a socket");
  }

  const std::chrono::seconds timeLimit_;
  const std::chrono::seconds bootLimit_;
  const ScratchDirectory scratch_;
  const MemoryFile qemuOutput_;
  std::optional<ChildProcess> qemu_;
  std::optional<Time::time_point> programEnded_;
  std::string fromMonitor_;
};

GuestMachine::GuestMachine(const GuestOptions& options) : state_(std::make_unique<State>(options)) {
  if (options.monitor) state_->askMonitor({{"execute", "qmp_capabilities"}});
  state_->release = asText(receiveMessage());
}

GuestMachine::~GuestMachine() = default;

const std::string& GuestMachine::kernelRelease() const { return state_->release; }

std::string GuestMachine::description() const {
  return fmt::format("Linux {} under {}", state_->release, qemuVersion(state_->arch));
}

Time::time_point GuestMachine::deadline() const { return state_->deadline; }

void GuestMachine::send(ByteView bytes) { state_->send(state_->channel, bytes); }

Bytes GuestMachine::receive(std::size_t count) {
  Bytes bytes;
  while (bytes.size() < count) {
    const Bytes more = state_->receive(state_->channel, count - bytes.size());
    bytes.insert(bytes.end(), more.begin(), more.end());
  }
  return bytes;
}

void GuestMachine::sendMessage(ByteView message) { send(framed(message).bytes()); }

Bytes GuestMachine::receiveMessage() {
  return receive(WireReader(receive(sizeof(MessageLength))).fixed<MessageLength>());
}

int GuestMachine::channel() const { return state_->channel.get(); }

void GuestMachine::requireAlive() { state_->requireAlive(); }

void GuestMachine::finish() {
  std::optional<std::string> end;
  while (!(end = programEndIn(console()))) {
    requireAlive();
    poll(nullptr, 0, kGlance.count());
  }
  if (end != ExitStatus().describe()) throw failure("the program ended with " + *end);
}

FileDescriptor GuestMachine::takeGdbSocket() { return std::move(state_->gdb); }

std::string GuestMachine::monitor(std::string_view command) {
  return state_->askMonitor(
      {{"execute", "human-monitor-command"}, {"arguments", {{"command-line", command}}}});
}

std::string GuestMachine::console() const { return state_->console(); }

GuestFailure GuestMachine::failure(std::string_view cause) const { return state_->failure(cause); }

Path guestProgram(const Arch& arch, std::string_view name) {
  Path program = libraryDirectory() / "hosts" / arch.name / name;
  if (!exists(program)) {
    throw Error("the guest's program {} for {} is not built; run 'ci/build system-tier'", name, arch.name);
  }
  return program;
}

}  // namespace unwindcheck
