#include "backends/client.hpp"

#include <algorithm>

#include "backends/backend_process.hpp"
#include "backends/module_files.hpp"
#include "recording/sample_codec.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

// The backend starts on a batch while the rest of it is being queued.
constexpr std::size_t kSendEvery = 256;
constexpr std::size_t kSamplesPerTimeout = 64;
constexpr std::size_t kMaxFrameLimit = 4 * kMaxDepth;

struct Request {
  std::size_t layout;
  std::size_t frameLimit;
  bool dropCaches;
  // Where the coded sample starts in the outbox.
  std::size_t offset = 0;
};

// An Answer that owns what it points to.
struct Reply {
  Outcome outcome = Outcome::answered;
  Unwound unwound;

  bool failed() const { return outcome != Outcome::answered; }
  Answer view() const {
    return {unwound.crashed ? Outcome::crash : outcome, unwound.frames, unwound.cutOff, unwound.detail};
  }
};

}  // namespace

class BackendSession::State {
 public:
  State(BackendSpec spec, const Target& target, std::span<const Layout> layouts, Options options)
      : spec_(std::move(spec)), target_(target), layouts_(layouts), options_(options) {
    if (const auto mark = std::ranges::find(spec_.command, "@CPU@"); mark != spec_.command.end()) {
      const auto place = spec_.command.erase(mark);
      if (!options_.cpu.empty()) spec_.command.insert(place, {"-cpu", std::string(options_.cpu)});
    }
    start();
  }

  void finish() {
    if (process_ && queue_.empty()) process_->finish();
  }

  const BackendIdentity& identity() const { return identity_; }
  void dropCaches() { dropCaches_ = true; }
  std::size_t queuedBytes() { return queue_.empty() ? 0 : process_->outbox().size(); }

  void add(std::size_t layout, const Sample& sample, std::size_t frameLimit) {
    if (layout >= layouts_.size()) throw Error("a sample names layout {} of {}", layout, layouts_.size());
    if (!process_) start();
    if (queue_.empty()) batchBase_ = sent_.sample;
    queue_.push_back({layout, std::min(frameLimit, kMaxFrameLimit), std::exchange(dropCaches_, false)});
    queue_.back().offset = write(queue_.back(), sample);
    if (queue_.size() % kSendEvery == 0) process_->sendSome();
  }

  void flush(const Receiver& receive) {
    if (!queue_.empty()) endBatch(queue_.size());
    for (std::size_t i = 0; i < queue_.size(); ++i) {
      await(queue_[i]);
      if (reply_.failed()) {
        recover(i, receive);
        break;
      }
      receive(i, reply_.view());
    }
    queue_.clear();
    if (process_) process_->clearOutbox();
  }

 private:
  // What the running process has been told.
  struct Sent {
    std::optional<std::size_t> layout;
    Sample sample;
    std::uint64_t answers = 0;
  };

  void start() {
    sent_ = {};
    if (spec_.command.empty()) throw Unsupported("there is no such build");
    process_.emplace(spec_.command);
    writeHello(process_->outbox(), target_);
    std::string problem;
    try {
      const Message message = process_->receive(kMaxTextBytes, options_.helloTimeout);
      if (message.kind == MessageKind::identity) {
        identity_ = readIdentity(message.body);
        process_->clearOutbox();
        return;
      }
      if (message.kind == MessageKind::unsupported)
        throw Unsupported("{}", printable(WireReader(message.body).text()));
      requireKind(message, MessageKind::refusal);
      problem = fmt::format("refuses {}: {}", target_.arch->name, printable(WireReader(message.body).text()));
    } catch (const Unsupported&) {
      throw;
    } catch (const BackendLost& loss) {
      problem = fmt::format("did not start: it {}", loss.what());
    } catch (const Error& garbage) {
      problem = fmt::format("does not follow docs/backend-protocol.md: {}", garbage.what());
    }
    problem += process_->lastWords();
    process_.reset();
    throw Error("backend {} {}", printable(spec_.name), problem);
  }

  static void requireKind(const Message& message, MessageKind kind) {
    if (message.kind != kind)
      throw Error("a message of kind {:#x} is out of place", static_cast<unsigned>(message.kind));
  }

  // Returns the offset of the coded sample.
  std::size_t write(const Request& request, const Sample& sample) {
    WireWriter& out = process_->outbox();
    if (std::exchange(sent_.layout, request.layout) != request.layout)
      writeLayout(out, files_.describe(layouts_[request.layout]));
    if (request.dropCaches) writeMessage(out, MessageKind::dropCaches, [] {});
    std::size_t offset = 0;
    writeMessage(out, MessageKind::sample, [&] {
      out.number(request.frameLimit);
      offset = out.size();
      encodeSample(*target_.arch, sample, sent_.sample, out);
    });
    return offset;
  }

  void endBatch(std::size_t samples) {
    if (identity_.pace == Pace::quick) return;
    writeMessage(process_->outbox(), MessageKind::endOfBatch, [] {});
    patience_ = options_.timeout * (kTimeoutsPerBatch + samples / kSamplesPerTimeout);
  }

  // Sets reply_.
  void await(const Request& request) {
    try {
      const Message message = process_->receive(maxAnswerBytes(request.frameLimit), patience_);
      if (message.kind == MessageKind::unsupported)
        throw Unsupported("backend {} cannot take a sample: {}", printable(spec_.name),
                          printable(WireReader(message.body).text()));
      requireKind(message, MessageKind::answer);
      readAnswer(message.body, *target_.arch, sent_.answers++, request.frameLimit, reply_.unwound);
      reply_.outcome = Outcome::answered;
    } catch (const Unsupported&) {
      throw;
    } catch (const BackendLost& loss) {
      fail(loss.outcome(), loss.what());
    } catch (const Error& garbage) {
      fail(Outcome::crash, fmt::format("gave a malformed answer: {}", garbage.what()));
    }
  }

  void fail(Outcome outcome, std::string_view how) {
    reply_ = {outcome, {.detail = fmt::format("the backend {}{}", how, process_->lastWords())}};
  }

  // The process took the answers in its buffer with it, so any sample from `first` on may be the culprit.
  // Asked one at a time, it shows which. Until then the replies are held back.
  void recover(std::size_t first, const Receiver& receive) {
    const WireWriter batch = std::move(process_->outbox());
    process_.reset();
    if (first + 1 == queue_.size()) return receive(first, reply_.view());

    Reply original = std::exchange(reply_, {});
    std::vector<Reply> held;
    bool repeated = false;
    std::size_t delivered = first;
    const auto deliver = [&] {
      for (const Reply& reply : held) receive(delivered++, reply.view());
      held.clear();
    };
    for (std::size_t i = 0; i < queue_.size(); ++i) {
      WireReader coded(batch.bytes().subspan(queue_[i].offset));
      decodeSample(coded, batchBase_);
      if (i < first) continue;
      held.push_back(askAlone(queue_[i], batchBase_));
      repeated = repeated || held.back().failed();
      if (repeated) deliver();
    }
    if (repeated) return;
    original.unwound.detail += "; it did not do so again, so the cause may be a sample near this one";
    held.front() = std::move(original);
    deliver();
  }

  Reply askAlone(const Request& request, const Sample& sample) {
    if (!process_) start();
    process_->clearOutbox();
    write(request, sample);
    endBatch(1);
    await(request);
    if (reply_.failed()) process_.reset();
    return std::exchange(reply_, {});
  }

  BackendSpec spec_;
  Target target_;
  std::span<const Layout> layouts_;
  Options options_;
  std::chrono::milliseconds patience_ = options_.timeout;
  ModuleFiles files_;
  BackendIdentity identity_;
  // Empty from a failure until the next sample.
  std::optional<BackendProcess> process_;
  Sent sent_;
  std::vector<Request> queue_;
  // The sample against which the first of the queue is coded.
  Sample batchBase_;
  bool dropCaches_ = false;
  Reply reply_;
};

BackendSession::BackendSession(BackendSpec spec, const Arch& arch, Word signatureMask,
                               std::span<const Layout> layouts, Options options)
    : state_(std::make_unique<State>(std::move(spec), Target{&arch, signatureMask}, layouts, options)) {}

BackendSession::~BackendSession() { state_->finish(); }

const BackendIdentity& BackendSession::identity() const { return state_->identity(); }

void BackendSession::add(std::size_t layout, const Sample& sample, std::size_t frameLimit) {
  state_->add(layout, sample, frameLimit);
}

void BackendSession::dropCaches() { state_->dropCaches(); }
std::size_t BackendSession::queuedBytes() const { return state_->queuedBytes(); }
void BackendSession::flush(const Receiver& receive) { state_->flush(receive); }

}  // namespace unwindcheck
