// One run of a backend, in which every message is held to the protocol.
#pragma once

#include "backends/backend_process.hpp"
#include "backends/module_files.hpp"

namespace unwindcheck {

// The text is "TOPIC: what the backend did, and what it should do".
class ProtocolMistake : public Error {
 public:
  ProtocolMistake(std::string_view topic, std::string_view text) : Error("{}: {}", topic, text) {}
};

class Conversation {
 public:
  static constexpr std::size_t kAmpleFrames = 64;

  // Says hello. Throws Unsupported if the backend says so.
  Conversation(const std::vector<std::string>& command, const Target& target, const BackendOptions& options);

  const BackendIdentity& identity() const { return identity_; }

  // What is being tried, for mistakes that could be made anywhere, such as a crash.
  void turnTo(std::string_view topic) { topic_ = topic; }
  ProtocolMistake mistake(std::string_view text);

  void sendLayout(const Layout& layout);
  void sendDropCaches();
  std::vector<Unwound> ask(std::span<const Sample> samples, std::size_t frameLimit = kAmpleFrames);
  Unwound ask(const Sample& sample, std::size_t frameLimit = kAmpleFrames) {
    return ask({&sample, 1}, frameLimit).front();
  }
  // Ends the input, and requires a silent exit.
  void end();

 private:
  Message receive(std::size_t maxBody, std::chrono::milliseconds timeout);
  void greet(std::chrono::milliseconds timeout);
  Unwound awaitAnswer();
  bool answersAtEndOfInput();

  Target target_;
  std::chrono::milliseconds timeout_;
  ModuleFiles files_;
  BackendProcess process_;
  BackendIdentity identity_;
  std::string_view topic_ = "hello";
  Sample previous_;
  std::uint64_t answers_ = 0;
};

}  // namespace unwindcheck
