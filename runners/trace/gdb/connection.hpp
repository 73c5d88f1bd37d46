#pragma once

#include <chrono>

#include "support/files.hpp"

namespace unwindcheck {

// Packets of the GDB remote protocol over a stream socket.
class GdbConnection {
 public:
  // Thrown when the stub has closed the connection, and when the deadline has passed.
  struct Closed : std::exception {};
  struct TimedOut : std::exception {};

  GdbConnection(FileDescriptor socket, std::chrono::steady_clock::time_point deadline)
      : socket_(std::move(socket)), deadline_(deadline) {}

  // Sends a packet and returns the reply, with its run-length encoding undone.
  std::string request(std::string_view packet);
  // Lets the target run, and stops it again.
  void letRun();
  void interrupt();

 private:
  void sendPacket(std::string_view packet);
  std::string receivePacket();
  void send(std::string_view bytes);
  void receiveMore();

  FileDescriptor socket_;
  std::chrono::steady_clock::time_point deadline_;
  std::string received_;
};

}  // namespace unwindcheck
