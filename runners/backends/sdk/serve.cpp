#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>

#include "backends/sdk/adapter.hpp"
#include "recording/sample_codec.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kMaxRequestBytes = 2 * kMaxSampleBytes;
// Answers wait until there are this many bytes, or for this long: the tool takes silence for a hang.
constexpr std::size_t kBatchBytes = 32 << 10;
constexpr std::int64_t kBatchMilliseconds = 20;

// The coarse clock is cheap enough to read for every sample.
std::int64_t milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
}

// Moves a standard descriptor out of the way of the unwinder and its children. The result is never closed:
// the tool takes the end of our output to mean that exit handlers have run.
int takeOver(int standard, int replacement) {
  const int moved = fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (moved < 0 || dup2(replacement, standard) < 0) throw systemError("cannot move descriptor {}", standard);
  return moved;
}

class Server {
 public:
  void run(const AdapterFactory& makeAdapter) {
    const std::optional<Message> hello = receive();
    if (!hello || !greet(*hello, makeAdapter)) return;
    try {
      while (const std::optional<Message> message = receive()) handle(*message);
    } catch (const Unsupported& reason) {
      // To die here would pass for a crash of the unwinder.
      writeMessage(out_, MessageKind::unsupported, [&] { out_.text(reason.what()); });
      send();
    }
  }

 private:
  std::optional<Message> receive() {
    for (;;) {
      if (const std::optional<Message> message = in_.take(kMaxRequestBytes)) return message;
      send();
      if (!in_.fill(input_)) return std::nullopt;
    }
  }

  void send() {
    writeAll(output_, out_.bytes());
    out_.clear();
    lastSent_ = milliseconds();
  }

  bool greet(const Message& hello, const AdapterFactory& makeAdapter) {
    try {
      if (hello.kind != MessageKind::hello) throw Error("the first message is not a hello");
      adapter_ = makeAdapter(readHello(hello.body));
      const BackendIdentity identity = adapter_->identity();
      isBatched_ = identity.pace != Pace::quick;
      writeIdentity(out_, identity);
      return true;
    } catch (const std::exception& refusal) {
      const std::string_view reason = std::string_view(refusal.what()).substr(0, kMaxTextBytes / 2);
      const bool isUnsupported = dynamic_cast<const Unsupported*>(&refusal) != nullptr;
      writeMessage(out_, isUnsupported ? MessageKind::unsupported : MessageKind::refusal,
                   [&] { out_.text(reason); });
      send();
      return false;
    }
  }

  void handle(const Message& message) {
    if (message.kind != MessageKind::sample) answerBatch();
    if (message.kind == MessageKind::layout) {
      auto next = std::make_unique<AddressSpace>(readLayout(message.body));
      adapter_->setLayout(*next);
      space_ = std::move(next);
    } else if (!space_) {
      throw Error("a layout must follow the hello");
    } else if (message.kind == MessageKind::sample) {
      answer(WireReader(message.body));
    } else if (message.kind == MessageKind::dropCaches) {
      adapter_->dropCaches();
    } else if (message.kind != MessageKind::endOfBatch) {
      throw Error("message kind {} is unknown", static_cast<unsigned>(message.kind));
    }
  }

  void answer(WireReader request) {
    frames_.start(request.numberUpTo(SIZE_MAX, "the frame limit"));
    decodeSample(request, sample_);
    if (isBatched_) {
      batch_.push_back(sample_);
      batchFrames_.push_back(frames_);
      return;
    }
    adapter_->unwind(sample_, frames_);
    writeAnswer(out_, serial_++, frames_.result());
    if (out_.size() >= kBatchBytes || milliseconds() - lastSent_ >= kBatchMilliseconds) send();
  }

  void answerBatch() {
    if (batch_.empty()) return;
    adapter_->unwindAll(batch_, batchFrames_);
    for (const FrameSink& frames : batchFrames_) writeAnswer(out_, serial_++, frames.result());
    send();
    batch_.clear();
    batchFrames_.clear();
  }

  int input_ = takeOver(STDIN_FILENO, openFile("/dev/null", O_RDONLY).get());
  int output_ = takeOver(STDOUT_FILENO, STDERR_FILENO);
  MessageBuffer in_;
  WireWriter out_;
  std::int64_t lastSent_ = 0;
  std::unique_ptr<AddressSpace> space_;
  std::unique_ptr<Adapter> adapter_;
  Sample sample_;
  FrameSink frames_;
  bool isBatched_ = false;
  std::vector<Sample> batch_;
  std::vector<FrameSink> batchFrames_;
  std::uint64_t serial_ = 0;
};

}  // namespace

int serve(const AdapterFactory& makeAdapter) {
  try {
    if (isatty(STDIN_FILENO) != 0)
      throw Error("this is a backend; give it to 'unwindcheck check --backend-command'");
    Server().run(makeAdapter);
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
  }
}

}  // namespace unwindcheck
