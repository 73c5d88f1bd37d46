// Linux under qemu-system, running one static program of ours. It has no network and no disk.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "support/error.hpp"
#include "system/kernel_image.hpp"

namespace unwindcheck {

struct GuestFile {
  // Its path from the guest's root directory.
  std::string name;
  Path source;
};

struct GuestOptions {
  KernelImage kernel;
  // A static program and its arguments. It runs as root, with /proc, /sys and /dev mounted, and tracefs at
  // /sys/kernel/tracing if the kernel has it. Its standard input and output are the channel, and its standard
  // error is the console.
  Path program;
  std::vector<std::string> arguments;
  std::vector<GuestFile> files;

  // After our own, which include nokaslr, norandmaps and loglevel=5: the console shows warnings and worse.
  std::vector<std::string> kernelArguments;
  // QEMU's -cpu; by default, the Machine's.
  std::string cpu;
  std::vector<std::string> qemuArguments;
  bool gdbStub = false;
  bool monitor = false;

  // For the guest's whole life, and for the part of it before the program starts.
  std::chrono::seconds timeLimit{600};
  std::chrono::seconds bootLimit{120};
};

// The guest panicked, hung or lacks something. Unlike other errors it has several lines: the cause, and then
// the end of the console.
class GuestFailure : public Error {
 public:
  using Error::Error;
};

// QEMU outlives neither this object nor the thread that made it. Whatever waits throws GuestFailure when the
// kernel panics, the program ends too early, or the time is up.
class GuestMachine {
 public:
  // Returns when the kernel is up and the program is starting.
  explicit GuestMachine(const GuestOptions& options);
  ~GuestMachine();

  // As in `uname -r`.
  const std::string& kernelRelease() const;
  // "Linux 6.1.0-50-686-pae under qemu-system-i386 7.2.19", for RecordingInfo::emulator.
  std::string description() const;
  std::chrono::steady_clock::time_point deadline() const;

  void send(ByteView bytes);
  Bytes receive(std::size_t count);
  // With a length in front; channel.hpp has the program's side.
  void sendMessage(ByteView message);
  Bytes receiveMessage();
  // The host's end of the channel, for those who poll it themselves; they call requireAlive when it is quiet.
  int channel() const;
  void requireAlive();
  // Waits for the program to end, and throws unless it succeeded.
  void finish();

  // The socket of the GDB stub, once. The guest runs until the byte 0x03 is sent, which gets a stop reply.
  FileDescriptor takeGdbSocket();
  // Runs a command of QEMU's human monitor, such as "nmi", and returns what it printed.
  std::string monitor(std::string_view command);

  // All that the kernel and the program's standard error have printed.
  std::string console() const;
  // For faults that the caller notices, such as a GDB stub that went silent. A panic is named instead of
  // `cause`, if there was one.
  GuestFailure failure(std::string_view cause) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

// A program that a host.cmake builds for `arch`. Throws, with the cure, if it is not built.
Path guestProgram(const Arch& arch, std::string_view name);

}  // namespace unwindcheck
