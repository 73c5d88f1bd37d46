// Both ways, a batch is a sequence of the backend protocol's own messages.
#include "backends/libunwind-ptrace/batch.hpp"

#include <list>

#include "recording/sample_codec.hpp"

namespace unwindcheck {
namespace {

Message nextMessage(WireReader& in) {
  const auto size = in.fixed<std::uint32_t>();
  const auto kind = in.fixed<MessageKind>();
  return {kind, in.raw(size)};
}

Bytes bytesOf(const WireWriter& out) { return {out.bytes().begin(), out.bytes().end()}; }

void answerSamples(WireReader& in, Adapter& adapter, WireWriter& out) {
  std::vector<ModuleFile> modules = readLayout(nextMessage(in).body);
  std::list<MemoryFile> images;
  for (ModuleFile& module : modules) module.path = images.emplace_back(in.blob()).path();
  const AddressSpace space(std::move(modules));
  adapter.setLayout(space);

  Sample sample;
  FrameSink frames;
  for (std::uint64_t serial = 0; !in.atEnd(); ++serial) {
    frames.start(static_cast<std::size_t>(in.number()));
    decodeSample(in, sample);
    adapter.unwind(sample, frames);
    writeAnswer(out, serial, frames.result());
  }
}

}  // namespace

Bytes BatchRequest::encode() const {
  WireWriter out;
  writeHello(out, target);
  writeLayout(out, space.modules());
  for (std::size_t i = 0; i < space.modules().size(); ++i) out.blob(space.fileOf(i));
  Sample previous;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    out.number(frames[i].limit());
    encodeSample(*target.arch, samples[i], previous, out);
  }
  return bytesOf(out);
}

BackendIdentity BatchRequest::takeReply(ByteView reply) const {
  WireReader in(reply);
  const Message first = nextMessage(in);
  if (first.kind == MessageKind::refusal) throw Error("{}", asText(first.body));
  for (std::size_t i = 0; i < frames.size(); ++i) {
    Unwound answer;
    readAnswer(nextMessage(in).body, *target.arch, i, frames[i].limit(), answer);
    // One frame too many tells the sink that there were more.
    if (answer.cutOff) answer.frames.emplace_back();
    for (const Frame& frame : answer.frames) (void)frames[i].add(frame);
    frames[i].explain(answer.detail);
    if (answer.crashed) frames[i].crashed(answer.detail);
  }
  return readIdentity(first.body);
}

Bytes replyTo(ByteView request, const AdapterFactory& makeAdapter) {
  try {
    WireReader in(request);
    const std::unique_ptr<Adapter> adapter = makeAdapter(readHello(nextMessage(in).body));
    WireWriter out;
    writeIdentity(out, adapter->identity());
    answerSamples(in, *adapter, out);
    return bytesOf(out);
  } catch (const std::exception& failure) {
    return failureReply(failure.what());
  }
}

Bytes failureReply(std::string_view cause) {
  WireWriter out;
  writeMessage(out, MessageKind::refusal, [&] { out.raw(asBytes(cause)); });
  return bytesOf(out);
}

}  // namespace unwindcheck
