// The backend libunwind-ptrace for an architecture that this machine cannot run. QEMU's user mode has no
// ptrace, so the real backend runs in a guest. The tool starts a backend for each recording, and a boot for
// each would take minutes in all. So the first relay starts a keeper, which holds one guest for all relays of
// the same parent, and ends when that parent does.
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include "backends/libunwind-native/native_adapter.hpp"
#include "backends/libunwind-ptrace/batch.hpp"
#include "system/guest.hpp"

namespace unwindcheck {
namespace {

constexpr const char* kName = "libunwind-ptrace";
// Short turns keep a relay with few samples from waiting until the tool gives up on it.
constexpr std::size_t kSamplesPerTurn = 256;
// The keeper's descriptors.
constexpr int kListener = 3;
constexpr int kParent = 4;

FileDescriptor newSocket() { return FileDescriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)); }

// Abstract sockets have no permissions.
bool isOurs(const FileDescriptor& connection) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

// A connection carries one message each way.
void sendAll(const FileDescriptor& connection, ByteView message) {
  send(connection.get(), message.data(), message.size(), MSG_NOSIGNAL);
  shutdown(connection.get(), SHUT_WR);
}

Bytes receiveAll(const FileDescriptor& connection) {
  Bytes message;
  std::array<std::uint8_t, 65536> buffer;
  for (ssize_t count = 0; (count = read(connection.get(), buffer.data(), buffer.size())) > 0;)
    message.insert(message.end(), buffer.begin(), buffer.begin() + count);
  return message;
}

void keepGuest(const Arch& arch) {
  std::optional<GuestMachine> guest;
  for (;;) {
    std::array waiting{pollfd{kParent, POLLIN}, pollfd{kListener, POLLIN}};
    if (poll(waiting.data(), waiting.size(), -1) < 0 || waiting[0].revents != 0) return;
    const FileDescriptor connection(accept4(kListener, nullptr, nullptr, SOCK_CLOEXEC));
    if (!isOurs(connection)) continue;
    const Bytes request = receiveAll(connection);
    try {
      if (!guest) {
        guest.emplace(GuestOptions{.kernel = distributionKernel(arch),
                                   .program = guestProgram(arch, kName),
                                   .arguments = {"--guest"},
                                   .timeLimit = std::chrono::hours(24)});
      }
      guest->sendMessage(request);
      sendAll(connection, guest->receiveMessage());
    } catch (const std::exception& failure) {
      guest.reset();
      sendAll(connection, failureReply(failure.what()));
    }
  }
}

// In a session of its own, because the tool kills a backend with its whole process group.
void startKeeper(const Arch& arch, const FileDescriptor& listener) {
  const FileDescriptor parent(static_cast<int>(syscall(SYS_pidfd_open, getppid(), 0)));
  const pid_t keeper = parent && listen(listener.get(), SOMAXCONN) == 0 ? fork() : -1;
  if (keeper < 0) throw systemError("cannot start the keeper of the guest");
  if (keeper > 0) return;
  setsid();
  const FileDescriptor nothing = openFile("/dev/null", O_RDWR);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing.get(), standard);
  dup3(listener.get(), kListener, O_CLOEXEC);
  dup3(parent.get(), kParent, O_CLOEXEC);
  closefrom(kParent + 1);
  keepGuest(arch);
  _exit(0);
}

FileDescriptor connectToKeeper(const Arch& arch) {
  sockaddr_un name{.sun_family = AF_UNIX};
  fmt::format_to(&name.sun_path[1], "unwindcheck-ptrace-{}-{}", arch.name, getppid());
  const auto* address = reinterpret_cast<const sockaddr*>(&name);
  if (const FileDescriptor listener = newSocket(); bind(listener.get(), address, sizeof name) == 0)
    startKeeper(arch, listener);

  // Another relay may be between its bind and its listen.
  for (int attempt = 0; attempt < 1000; ++attempt, usleep(10'000)) {
    FileDescriptor connection = newSocket();
    if (connect(connection.get(), address, sizeof name) == 0 && isOurs(connection)) return connection;
  }
  throw systemError("cannot reach the keeper of the guest");
}

class GuestRelay : public Adapter {
 public:
  // The guest may be busy for others, so the greeting does not wait for it.
  explicit GuestRelay(const Target& target) : target_(target) {
    distributionKernel(*target.arch);
    guestProgram(*target.arch, kName);
  }

  BackendIdentity identity() const override { return nativeIdentity(kName); }
  void setLayout(const AddressSpace& space) override { space_ = &space; }

  void unwindAll(std::span<const Sample> samples, std::span<FrameSink> frames) override {
    for (std::size_t first = 0; first < samples.size(); first += kSamplesPerTurn) {
      const std::size_t count = std::min(kSamplesPerTurn, samples.size() - first);
      const BatchRequest request{target_, *space_, samples.subspan(first, count),
                                 frames.subspan(first, count)};
      const FileDescriptor connection = connectToKeeper(*target_.arch);
      sendAll(connection, request.encode());
      if (request.takeReply(receiveAll(connection)) != identity())
        throw Error("the guest has another libunwind; build the target 'libunwind-native'");
    }
  }

 private:
  Target target_;
  const AddressSpace* space_ = nullptr;
};

}  // namespace
}  // namespace unwindcheck

int main() {
  using namespace unwindcheck;
  return serve([](const Target& target) { return std::make_unique<GuestRelay>(target); });
}
