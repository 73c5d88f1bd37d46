#include "backends/protocol.hpp"

#include <unistd.h>

#include "support/text.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kHeaderBytes = sizeof(std::uint32_t) + sizeof(MessageKind);
constexpr std::size_t kMinReadBytes = 32 << 10;
constexpr std::size_t kMaxNumberBytes = 10;
constexpr unsigned kReportsSp = 1;
constexpr unsigned kReportsRegisters = 2;
constexpr unsigned kBatched = 4;
constexpr unsigned kSlow = 8;
constexpr unsigned kSeesPerfWindow = 16;
constexpr unsigned kCutOff = 1;
constexpr unsigned kCrashed = 2;

void requireVersion(WireReader& in) {
  const std::uint64_t version = in.number();
  if (version != kProtocolVersion) {
    throw Error("the other side speaks protocol version {}, not {}; rebuild the backend with this tool's SDK",
                version, kProtocolVersion);
  }
}

// Every element takes at least a byte, so no count makes us allocate more than the message justifies.
std::size_t readCount(WireReader& in, std::string_view what) { return in.numberUpTo(in.rest().size(), what); }

unsigned savedBits(RegisterSet known) { return known & (kSpBit - 1U); }

}  // namespace

std::optional<Message> MessageBuffer::take(std::size_t maxBody) {
  if (end_ - begin_ < kHeaderBytes) return std::nullopt;
  WireReader in({&buffer_[begin_], end_ - begin_});
  const auto size = in.fixed<std::uint32_t>();
  const auto kind = in.fixed<MessageKind>();
  if (size > maxBody) throw Error("a message claims {} bytes, above the limit of {}", size, maxBody);
  if (size > in.rest().size()) return std::nullopt;
  begin_ += kHeaderBytes + size;
  return Message{kind, in.raw(size)};
}

bool MessageBuffer::fill(int descriptor) {
  if (begin_ != 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
  }
  if (buffer_.size() - end_ < kMinReadBytes) buffer_.resize(2 * end_ + kMinReadBytes);
  const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, &buffer_[end_], buffer_.size() - end_));
  if (count < 0) throw systemError("the read failed");
  end_ += count;
  return count > 0;
}

void writeHello(WireWriter& out, const Target& target) {
  writeMessage(out, MessageKind::hello, [&] {
    out.number(kProtocolVersion);
    out.text(target.arch->name);
    out.number(target.signatureMask);
  });
}

Target readHello(ByteView body) {
  WireReader in(body);
  requireVersion(in);
  return {&archNamed(in.text()), in.number()};
}

void writeIdentity(WireWriter& out, const BackendIdentity& identity) {
  writeMessage(out, MessageKind::identity, [&] {
    out.number(kProtocolVersion);
    out.text(identity.name);
    out.text(identity.version);
    out.number((identity.reportsSp ? kReportsSp : 0) | (identity.reportsRegisters ? kReportsRegisters : 0) |
               (identity.pace == Pace::batched ? kBatched : 0) | (identity.pace == Pace::slow ? kSlow : 0) |
               (identity.seesPerfWindow ? kSeesPerfWindow : 0));
  });
}

BackendIdentity readIdentity(ByteView body) {
  WireReader in(body);
  requireVersion(in);
  BackendIdentity identity{printable(in.text()), printable(in.text())};
  if (identity.name.empty()) throw Error("its name is empty");
  const std::uint64_t capabilities = in.number();
  identity.reportsSp = (capabilities & kReportsSp) != 0;
  identity.reportsRegisters = (capabilities & kReportsRegisters) != 0;
  if ((capabilities & kBatched) != 0) identity.pace = Pace::batched;
  if ((capabilities & kSlow) != 0) identity.pace = Pace::slow;
  identity.seesPerfWindow = (capabilities & kSeesPerfWindow) != 0;
  return identity;
}

void writeLayout(WireWriter& out, std::span<const ModuleFile> modules) {
  writeMessage(out, MessageKind::layout, [&] {
    out.number(modules.size());
    for (const ModuleFile& module : modules) {
      out.text(module.name);
      out.text(module.path);
      out.number(module.bias);
      out.number(module.mappings.size());
      for (const Mapping& mapping : module.mappings) {
        out.number(mapping.start);
        out.number(mapping.size);
        out.number(mapping.offset);
        out.number(mapping.executable ? 1 : 0);
      }
      for (const Extent& table : {module.ehFrameHeader, module.ehFrame, module.debugFrame}) {
        out.number(table.start);
        out.number(table.size);
      }
    }
  });
}

std::vector<ModuleFile> readLayout(ByteView body) {
  WireReader in(body);
  std::vector<ModuleFile> modules(readCount(in, "the number of modules"));
  for (ModuleFile& module : modules) {
    module.name = in.text();
    module.path = in.text();
    module.bias = in.number();
    module.mappings.resize(readCount(in, "the number of mappings"));
    for (Mapping& mapping : module.mappings)
      mapping = {in.number(), in.number(), in.number(), in.number() != 0};
    for (Extent* table : {&module.ehFrameHeader, &module.ehFrame, &module.debugFrame})
      *table = {in.number(), in.number()};
  }
  return modules;
}

void writeAnswer(WireWriter& out, std::uint64_t serial, const Unwound& answer) {
  writeMessage(out, MessageKind::answer, [&] {
    out.number(serial);
    out.number(answer.crashed ? kCrashed : answer.cutOff ? kCutOff : 0);
    out.text(std::string_view(answer.detail).substr(0, kMaxTextBytes));
    out.number(answer.frames.size());
    Frame last;
    for (const Frame& frame : answer.frames) {
      out.difference(frame.pc, std::exchange(last.pc, frame.pc));
      out.number(frame.known ^ std::exchange(last.known, frame.known));
      if ((frame.known & kSpBit) != 0) out.difference(frame.sp, std::exchange(last.sp, frame.sp));
      for (unsigned rest = savedBits(frame.known); rest != 0; rest &= rest - 1) {
        const int i = std::countr_zero(rest);
        out.difference(frame.saved[i], std::exchange(last.saved[i], frame.saved[i]));
      }
    }
  });
}

void readAnswer(ByteView body, const Arch& arch, std::uint64_t serial, std::size_t frameLimit,
                Unwound& answer) {
  WireReader in(body);
  if (const std::uint64_t claimed = in.number(); claimed != serial)
    throw Error("it is for sample {}, not {}", claimed, serial);
  const std::uint64_t ending = in.numberUpTo(kCrashed, "the ending");
  answer.cutOff = ending == kCutOff;
  answer.crashed = ending == kCrashed;
  const std::string_view detail = in.text();
  if (detail != answer.detail) answer.detail = printable(detail);
  answer.frames.resize(in.numberUpTo(frameLimit, "the number of frames"));

  const std::uint64_t possible = kSpBit | ((1U << arch.calleeSaved.size()) - 1);
  Frame last;
  for (Frame& frame : answer.frames) {
    last.pc = in.difference(last.pc);
    const std::uint64_t known = last.known ^ in.number();
    if ((known & ~possible) != 0) throw Error("it names a register that {} does not have", arch.name);
    last.known = static_cast<RegisterSet>(known);
    frame = {.pc = last.pc, .known = last.known};
    if ((known & kSpBit) != 0) frame.sp = last.sp = in.difference(last.sp);
    for (unsigned rest = savedBits(last.known); rest != 0; rest &= rest - 1) {
      const int i = std::countr_zero(rest);
      frame.saved[i] = last.saved[i] = in.difference(last.saved[i]);
    }
  }
  if (!in.atEnd()) throw Error("it goes on after the last frame");
}

std::size_t maxAnswerBytes(std::size_t frameLimit) {
  return kMaxTextBytes + kMaxNumberBytes * (4 + frameLimit * (3 + kMaxCalleeSaved));
}

}  // namespace unwindcheck
