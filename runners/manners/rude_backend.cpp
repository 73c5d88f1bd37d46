// A backend for tests: libdw, behind a server of its own that makes the one mistake named in its argument.
#include <unistd.h>

#include <cstdio>

#include "backends/libdw/adapter.hpp"
#include "recording/sample_codec.hpp"

namespace unwindcheck {
namespace {

class RudeServer {
 public:
  explicit RudeServer(std::string_view mistake) : mistake_(mistake) {}

  int run() {
    for (MessageBuffer in; in.fill(STDIN_FILENO);) {
      while (const std::optional<Message> message = in.take(kMaxSampleBytes)) handle(*message);
      if (!makes("holds-answers") || serial_ == 0) send();
    }
    send();
    if (makes("stays")) pause();
    return makes("exits-badly") ? 3 : 0;
  }

 private:
  bool makes(std::string_view mistake) const { return mistake_ == mistake; }

  void send() {
    writeAll(STDOUT_FILENO, out_.bytes());
    out_.clear();
  }

  void handle(const Message& message) {
    if (message.kind == MessageKind::hello) greet(readHello(message.body));
    if (message.kind == MessageKind::layout) setLayout(message.body);
    if (message.kind == MessageKind::dropCaches) dropCaches();
    if (message.kind == MessageKind::sample) answer(WireReader(message.body));
  }

  void greet(const Target& target) {
    if (makes("banner")) out_.raw(asBytes("rude 1.0 is starting\n"));
    if (makes("refuses")) return writeMessage(out_, MessageKind::refusal, [&] { out_.text("not today"); });
    if (makes("unsupported") || (makes("only-32-bit") && target.arch->wordSize != 4))
      return writeMessage(out_, MessageKind::unsupported, [&] { out_.text("not built in"); });
    if (makes("other-version"))
      return writeMessage(out_, MessageKind::identity, [&] { out_.number(kProtocolVersion + 1); });
    adapter_ = makeLibdwAdapter(target);
    writeIdentity(out_, {.name = "rude", .version = "1"});
  }

  void setLayout(ByteView body) {
    if (makes("answers-layout")) writeAnswer(out_, serial_++, {});
    if (makes("restarts-serials")) serial_ = 0;
    if (makes("keeps-layout") && space_) return;
    auto space = std::make_unique<AddressSpace>(readLayout(body));
    adapter_->setLayout(*space);
    space_ = std::move(space);
  }

  void dropCaches() {
    if (makes("dies-on-drop")) _exit(1);
    adapter_->dropCaches();
    hasDropped_ = true;
  }

  void answer(WireReader request) {
    const std::size_t limit = request.number();
    decodeSample(request, sample_);
    FrameSink frames;
    frames.start(makes("limit-without-frame-0") ? limit + 1 : limit);
    adapter_->unwind(sample_, frames);

    Unwound result = frames.result();
    if (makes("no-frame-0")) result.frames.erase(result.frames.begin());
    if (makes("no-cut-off")) result.cutOff = false;
    if (makes("drops-too-much") && hasDropped_) result.frames.resize(1);
    if (makes("chatters")) out_.raw(asBytes("unwinding\n"));
    if (makes("no-answer")) return;
    writeAnswer(out_, serial_++ + (makes("counts-from-1") ? 1 : 0), result);
  }

  std::string_view mistake_;
  WireWriter out_;
  std::unique_ptr<AddressSpace> space_;
  std::unique_ptr<Adapter> adapter_;
  Sample sample_;
  std::uint64_t serial_ = 0;
  bool hasDropped_ = false;
};

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) try {
  return unwindcheck::RudeServer(argc > 1 ? argv[1] : "").run();
} catch (const std::exception& failure) {
  std::fputs(failure.what(), stderr);
  return 2;
}
