// The tool's side of the backend protocol.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "backends/identity.hpp"
#include "recording/layout.hpp"

namespace unwindcheck {

// A backend that is runnable for one architecture.
struct BackendSpec {
  std::string name;
  std::vector<std::string> command;
  // The architecture that the unwinder runs as; empty for this machine's.
  std::string host;
  // It runs there only because --host said so, and so its findings name the host.
  bool isUnusualHost = false;
};

enum class Outcome { answered, crash, timeout };

// Valid during the callback that receives it.
struct Answer {
  Outcome outcome = Outcome::answered;
  // Innermost first, frame 0 included. A register that is not `known` is 0.
  std::span<const Frame> frames;
  // The unwinder had more frames than the limit.
  bool cutOff = false;
  // How the process failed, or the error with which the unwinder stopped; often empty. One printable line.
  std::string_view detail;
};

struct BackendOptions {
  // How long a backend may go without progress.
  std::chrono::milliseconds timeout = std::chrono::seconds(3);
  std::chrono::milliseconds helloTimeout = std::chrono::seconds(30);
  // The CPU model of the recording. In a command, the word @CPU@ stands for the options that give it to QEMU.
  std::string_view cpu;
};

// One backend process for one recording, restarted after a crash or a hang. Use it from one thread.
class BackendSession {
 public:
  using Options = BackendOptions;
  using Receiver = std::function<void(std::size_t indexInBatch, const Answer&)>;

  // Throws if the backend cannot start or refuses, or Unsupported if it says so. `layouts` must outlive the
  // session.
  BackendSession(BackendSpec spec, const Arch& arch, Word signatureMask, std::span<const Layout> layouts,
                 Options options = {});
  BackendSession(const BackendSession&) = delete;
  BackendSession& operator=(const BackendSession&) = delete;
  ~BackendSession();

  const BackendIdentity& identity() const;

  // Queues a copy of the sample. `frameLimit` counts frame 0.
  void add(std::size_t layout, const Sample& sample, std::size_t frameLimit);
  // The next sample that is added meets an unwinder that remembers nothing.
  void dropCaches();
  // What the queue holds. Flush every thousand samples or so, and sooner when this reaches megabytes.
  std::size_t queuedBytes() const;
  // Answers each queued sample exactly once, in order. If this throws, the session is of no further use.
  void flush(const Receiver& receive);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace unwindcheck
