#include "backends/backend_process.hpp"

#include <fcntl.h>
#include <poll.h>

#include "support/text.hpp"

namespace unwindcheck {
namespace {

using std::chrono::milliseconds;

constexpr int kPipeBytes = 256 << 10;
constexpr std::size_t kErrorTailBytes = 400;
constexpr milliseconds kExitPatience{500};

}  // namespace

BackendProcess::BackendProcess(const std::vector<std::string>& command)
    : child_({.arguments = command,
              .input = input_.readEnd.get(),
              .output = output_.writeEnd.get(),
              .errors = errors_.writeEnd.get()}) {
  output_.writeEnd = {};
  errors_.writeEnd = {};
  fcntl(input_.writeEnd.get(), F_SETFL, O_NONBLOCK);
  fcntl(errors_.readEnd.get(), F_SETFL, O_NONBLOCK);
  // With room for a batch's answers, the backend works while the tool queues. A refusal costs only speed.
  fcntl(output_.readEnd.get(), F_SETPIPE_SZ, kPipeBytes);
}

void BackendProcess::clearOutbox() {
  outbox_.clear();
  sent_ = 0;
}

void BackendProcess::sendSome() {
  if (unsentBytes() == 0) return;
  const ssize_t count = write(input_.writeEnd.get(), &outbox_.bytes()[sent_], unsentBytes());
  if (count > 0) sent_ += count;
}

Message BackendProcess::receive(std::size_t maxBody, milliseconds timeout) {
  for (;;) {
    if (const std::optional<Message> message = inbox_.take(maxBody)) return *message;
    exchange(timeout);
  }
}

void BackendProcess::exchange(milliseconds timeout) {
  if (isEnding_ && unsentBytes() == 0) input_.writeEnd = {};
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  for (milliseconds left = timeout; left.count() > 0;
       left = std::chrono::ceil<milliseconds>(deadline - std::chrono::steady_clock::now())) {
    std::array pipes{pollfd{unsentBytes() != 0 ? input_.writeEnd.get() : -1, POLLOUT},
                     pollfd{output_.readEnd.get(), POLLIN}, pollfd{errors_.readEnd.get(), POLLIN}};
    const auto& [input, output, errors] = pipes;
    poll(pipes.data(), pipes.size(), static_cast<int>(std::min<std::int64_t>(left.count(), INT32_MAX)));
    if (errors.revents != 0) readErrors();
    if (input.revents != 0) sendSome();
    if (output.revents != 0 && !inbox_.fill(output.fd))
      throw lost(kExitPatience, {Outcome::crash, "closed its output"});
    if (input.revents != 0 || output.revents != 0) return;
  }
  // It may be dead all the same, with a child of its own holding the pipe.
  const double seconds = std::chrono::duration<double>(timeout).count();
  throw lost({}, {Outcome::timeout, fmt::format("gave no answer for {} s", seconds)});
}

BackendLost BackendProcess::lost(milliseconds patience, BackendLost ifAlive) {
  const std::optional<ExitStatus> status = child_.waitFor(patience);
  return status ? BackendLost(Outcome::crash, "ended with " + status->describe()) : std::move(ifAlive);
}

void BackendProcess::finish() {
  input_.writeEnd = {};
  pollfd output{output_.readEnd.get(), POLLIN};
  poll(&output, 1, static_cast<int>(kExitPatience.count()));
}

// One read, as large as the pipe.
void BackendProcess::readErrors() {
  if (!errors_.readEnd) return;
  std::array<char, 64 << 10> buffer;
  const ssize_t count = read(errors_.readEnd.get(), buffer.data(), buffer.size());
  if (count == 0) errors_.readEnd = {};
  if (count <= 0) return;
  errorTail_.append(buffer.data(), count);
  if (errorTail_.size() > kErrorTailBytes) errorTail_.erase(0, errorTail_.size() - kErrorTailBytes);
}

std::string BackendProcess::lastWords() {
  readErrors();
  std::string_view line = errorTail_;
  line = line.substr(0, line.find_last_not_of(" \r\n") + 1);
  line = line.substr(line.rfind('\n') + 1);
  return line.empty() ? "" : fmt::format(" (its last words: {})", printable(line));
}

}  // namespace unwindcheck
