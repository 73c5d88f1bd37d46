#pragma once

#include "backends/client.hpp"
#include "backends/protocol.hpp"
#include "support/child_process.hpp"

namespace unwindcheck {

// A batched backend may start a program, and is silent until that has done the whole batch.
constexpr int kTimeoutsPerBatch = 10;

// A backend's process has died or gone silent. The text completes "the backend ...".
class BackendLost : public Error {
 public:
  BackendLost(Outcome outcome, std::string_view how) : Error("{}", how), outcome_(outcome) {}
  Outcome outcome() const { return outcome_; }

 private:
  Outcome outcome_;
};

// One run of a backend and its three pipes. Nothing here waits on one pipe while another needs attention.
class BackendProcess {
 public:
  explicit BackendProcess(const std::vector<std::string>& command);

  // Messages written here go out by `sendSome` and `receive`.
  WireWriter& outbox() { return outbox_; }
  void clearOutbox();
  std::size_t unsentBytes() const { return outbox_.size() - sent_; }
  // Sends what the pipe takes without waiting.
  void sendSome();

  // The next message, valid until the next call. Throws BackendLost, or an Error for one that is too long.
  Message receive(std::size_t maxBody, std::chrono::milliseconds timeout);

  // The input ends once the outbox has been sent.
  void endInput() { isEnding_ = true; }
  std::optional<ExitStatus> waitForExit(std::chrono::milliseconds limit) { return child_.waitFor(limit); }

  // Ends the input and gives the process a moment to exit by itself, as coverage and profiling tools need.
  void finish();

  // " (its last words: ...)" from standard error, or nothing.
  std::string lastWords();

 private:
  // Waits until bytes have moved either way.
  void exchange(std::chrono::milliseconds timeout);
  void readErrors();
  BackendLost lost(std::chrono::milliseconds patience, BackendLost ifAlive);

  // Our copy of the read end stays open, so that writing to a dead backend raises no SIGPIPE.
  Pipe input_;
  Pipe output_;
  Pipe errors_;
  ChildProcess child_;
  WireWriter outbox_;
  std::size_t sent_ = 0;
  bool isEnding_ = false;
  MessageBuffer inbox_;
  std::string errorTail_;
};

}  // namespace unwindcheck
