#include "manners/conversation.hpp"

#include "recording/sample_codec.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

bool isFromBackend(MessageKind kind) {
  return kind == MessageKind::identity || kind == MessageKind::refusal || kind == MessageKind::unsupported ||
         kind == MessageKind::answer;
}

}  // namespace

Conversation::Conversation(const std::vector<std::string>& command, const Target& target,
                           const BackendOptions& options)
    : target_(target), timeout_(options.timeout), process_(command) {
  greet(options.helloTimeout);
  if (identity_.pace != Pace::quick) timeout_ *= kTimeoutsPerBatch;
}

ProtocolMistake Conversation::mistake(std::string_view text) {
  return {topic_, fmt::format("{}{}", text, process_.lastWords())};
}

// Text that is read as a header gives a huge size or an unknown kind.
Message Conversation::receive(std::size_t maxBody, std::chrono::milliseconds timeout) {
  try {
    const Message message = process_.receive(maxBody, timeout);
    if (isFromBackend(message.kind)) return message;
  } catch (const BackendLost&) {
    throw;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the same mistake
  }
  turnTo("stray output");
  throw mistake("it wrote bytes that are no message; print anything else to standard error");
}

void Conversation::greet(std::chrono::milliseconds timeout) try {
  writeHello(process_.outbox(), target_);
  const Message message = receive(kMaxTextBytes, timeout);
  if (message.kind == MessageKind::answer) throw mistake("it sent an answer; send an identity");
  if (message.kind == MessageKind::identity) {
    identity_ = readIdentity(message.body);
    return;
  }
  const std::string reason = printable(WireReader(message.body).text());
  if (message.kind == MessageKind::unsupported) throw Unsupported("{}", reason);
  throw mistake(
      fmt::format("it refuses ({}), which ends a check; for an architecture that it does not take, "
                  "send \"unsupported\"",
                  reason));
} catch (const BackendLost& loss) {
  throw mistake(fmt::format("it {}; send an identity, and flush it", loss.what()));
} catch (const ProtocolMistake&) {
  throw;
} catch (const Unsupported&) {
  throw;
} catch (const Error& flaw) {
  throw mistake(fmt::format("its identity is malformed: {}", flaw.what()));
}

void Conversation::sendLayout(const Layout& layout) {
  writeLayout(process_.outbox(), files_.describe(layout));
}

void Conversation::sendDropCaches() {
  writeMessage(process_.outbox(), MessageKind::dropCaches, [] {});
}

std::vector<Unwound> Conversation::ask(std::span<const Sample> samples, std::size_t frameLimit) {
  WireWriter& out = process_.outbox();
  for (const Sample& sample : samples) {
    writeMessage(out, MessageKind::sample, [&] {
      out.number(frameLimit);
      encodeSample(*target_.arch, sample, previous_, out);
    });
  }
  if (identity_.pace != Pace::quick) writeMessage(out, MessageKind::endOfBatch, [] {});
  std::vector<Unwound> answers(samples.size());
  for (Unwound& answer : answers) answer = awaitAnswer();
  return answers;
}

bool Conversation::answersAtEndOfInput() try {
  process_.endInput();
  receive(maxAnswerBytes(kAmpleFrames), timeout_);
  return true;
} catch (const BackendLost&) {
  return false;
}

Unwound Conversation::awaitAnswer() try {
  const Message message = receive(maxAnswerBytes(kAmpleFrames), timeout_);
  if (message.kind != MessageKind::answer)
    throw Error("it is of kind {:#x}", static_cast<unsigned>(message.kind));
  if (const std::uint64_t serial = WireReader(message.body).number(); serial != answers_) {
    turnTo("serials");
    throw mistake(fmt::format("an answer has the serial {}, not {}; count all answers of the process, from 0",
                              serial, answers_));
  }
  Unwound answer;
  readAnswer(message.body, *target_.arch, answers_++, kAmpleFrames, answer);
  return answer;
} catch (const BackendLost& loss) {
  if (loss.outcome() != Outcome::timeout || !answersAtEndOfInput())
    throw mistake(fmt::format("it {}; answer each sample", loss.what()));
  turnTo("holding answers back");
  throw mistake("it answered only when its input ended; flush before waiting for more input");
} catch (const ProtocolMistake&) {
  throw;
} catch (const Error& flaw) {
  throw mistake(fmt::format("an answer is malformed: {}", flaw.what()));
}

void Conversation::end() {
  process_.endInput();
  try {
    receive(maxAnswerBytes(kAmpleFrames), timeout_);
  } catch (const BackendLost& loss) {
    const std::optional<ExitStatus> status =
        process_.waitForExit(loss.outcome() == Outcome::timeout ? std::chrono::milliseconds() : timeout_);
    if (!status) throw mistake("it still runs after its input has ended; exit then");
    if (!status->succeeded()) throw mistake(fmt::format("it ended with {}; exit with 0", status->describe()));
    return;
  }
  throw mistake("it sent a message that nothing had asked for; only a hello and a sample get one");
}

}  // namespace unwindcheck
