#include "trace/gdb/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "trace/gdb/checksum.hpp"

namespace unwindcheck {
namespace {

// `*` repeats the character before it, as many more times as the character after it minus 29.
std::string expandRuns(std::string_view payload) {
  std::string expanded;
  for (std::size_t i = 0; i < payload.size(); ++i) {
    if (payload[i] != '*') {
      expanded += payload[i];
    } else if (!expanded.empty() && i + 1 < payload.size() && payload[i + 1] >= ' ') {
      expanded.append(payload[++i] - 29, expanded.back());
    } else {
      throw Error("the GDB stub sent a malformed run in '{}'", payload);
    }
  }
  return expanded;
}

}  // namespace

std::string GdbConnection::request(std::string_view packet) {
  sendPacket(packet);
  return receivePacket();
}

void GdbConnection::letRun() { sendPacket("c"); }

void GdbConnection::interrupt() {
  send("\x03");
  receivePacket();
}

void GdbConnection::sendPacket(std::string_view packet) {
  send(fmt::format("${}#{}", packet, gdbChecksum(packet)));
}

std::string GdbConnection::receivePacket() {
  while (true) {
    const std::size_t start = received_.find('$');
    const std::size_t end = received_.find('#', start);
    if (end == std::string::npos || received_.size() < end + 3) {
      receiveMore();
      continue;
    }
    const std::string payload = received_.substr(start + 1, end - start - 1);
    if (received_.substr(end + 1, 2) != gdbChecksum(payload))
      throw Error("the GDB stub sent a wrong checksum");
    received_.erase(0, end + 3);
    send("+");
    return expandRuns(payload);
  }
}

// A stub that has gone shows when the reply fails to come.
void GdbConnection::send(std::string_view bytes) {
  ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void GdbConnection::receiveMore() {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
  if (left.count() <= 0) throw TimedOut();
  pollfd waiting{socket_.get(), POLLIN, 0};
  if (poll(&waiting, 1, static_cast<int>(std::min<std::int64_t>(left.count(), 1000))) <= 0) return;
  std::array<char, 4096> buffer;
  const ssize_t count = read(socket_.get(), buffer.data(), buffer.size());
  if (count <= 0) throw Closed();
  received_.append(buffer.data(), count);
}

}  // namespace unwindcheck
