// The channel to the host, for a program in a guest: the other end of GuestMachine's messages.
#pragma once

#include <unistd.h>

#include "support/files.hpp"
#include "support/wire.hpp"

namespace unwindcheck {

using MessageLength = std::uint32_t;

inline WireWriter framed(ByteView message) {
  WireWriter frame;
  frame.fixed(static_cast<MessageLength>(message.size()));
  frame.raw(message);
  return frame;
}

inline void sendToHost(ByteView message) { writeAll(STDOUT_FILENO, framed(message).bytes()); }

inline Bytes receiveFromHost() {
  const auto fill = [](void* start, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
      const ssize_t count = read(STDIN_FILENO, static_cast<char*>(start) + done, size - done);
      if (count <= 0) throw Error("the host closed the channel");
      done += count;
    }
  };
  MessageLength length = 0;
  fill(&length, sizeof length);
  Bytes message(length);
  fill(message.data(), length);
  return message;
}

}  // namespace unwindcheck
