// The channel to the host, for a program in a guest: the other end of GuestMachine's messages.
#pragma once

#include <unistd.h>

#include "support/error.hpp"
#include "support/files.hpp"

namespace unwindcheck {

using MessageLength = std::uint32_t;

inline Bytes framed(ByteView message) {
  const auto length = static_cast<MessageLength>(message.size());
  const auto* start = reinterpret_cast<const std::uint8_t*>(&length);
  Bytes frame(sizeof length + message.size());
  std::copy(message.begin(), message.end(), std::copy_n(start, sizeof length, frame.begin()));
  return frame;
}

inline void sendToHost(ByteView message) { writeAll(STDOUT_FILENO, framed(message)); }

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
