#include "backends/protocol.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

const Arch& arch() { return archNamed("x86_64"); }

ByteView bodyOf(const WireWriter& message) { return message.bytes().subspan(5); }

Unwound someAnswer() {
  return {.frames = {{.pc = 0x401000, .sp = 0x7fff0000, .known = kSpBit | 0b11, .saved = {1, ~Word{0}}},
                     {.pc = ~Address{0}},
                     {.pc = 0, .sp = 8, .known = kSpBit | 0b100010, .saved = {0, 7, 0, 0, 0, 9}}},
          .cutOff = true,
          .detail = "bad frame"};
}

TEST(Protocol, AnAnswerArrivesAsItWasSent) {
  WireWriter out;
  writeAnswer(out, 5, someAnswer());
  Unwound received{.frames = std::vector(9, Frame{.sp = 1, .saved = {1, 2, 3}}), .detail = "older"};
  readAnswer(bodyOf(out), arch(), 5, 3, received);
  EXPECT_EQ(received, someAnswer());
}

// The example of docs/backend-protocol.md.
TEST(Protocol, AnAnswerHasTheDocumentedBytes) {
  WireWriter out;
  writeAnswer(out, 0, {.frames = {{.pc = 0x1000}, {.pc = 0xff0, .sp = 0x20, .known = kSpBit}}});
  EXPECT_THAT(
      Bytes(out.bytes().begin(), out.bytes().end()),
      ::testing::ElementsAre(12, 0, 0, 0, 0x83, 0, 0, 0, 2, 0x80, 0x40, 0, 0x1f, 0x80, 0x80, 2, 0x40));
}

TEST(Protocol, AMalformedAnswerIsRejected) {
  WireWriter out;
  writeAnswer(out, 5, someAnswer());
  Unwound received;
  EXPECT_THAT([&] { readAnswer(bodyOf(out), arch(), 6, 3, received); }, failsWith("for sample 5, not 6"));
  EXPECT_THAT([&] { readAnswer(bodyOf(out), arch(), 5, 2, received); }, failsWith("the number of frames"));
  EXPECT_THAT([&] { readAnswer(bodyOf(out), archNamed("i686"), 5, 3, received); },
              failsWith("does not have"));
  for (std::size_t size = 0; size < bodyOf(out).size(); ++size)
    EXPECT_THAT([&] { readAnswer(bodyOf(out).first(size), arch(), 5, 3, received); }, failsWith("ends"));
  out.number(0);
  EXPECT_THAT([&] { readAnswer(bodyOf(out), arch(), 5, 3, received); }, failsWith("after the last frame"));
}

TEST(Protocol, ALayoutArrivesAsItWasSent) {
  const std::vector<ModuleFile> modules{
      {"a b.so", "/some path", 0x7000, {{1, 2, 3, true}, {4, 5, 6, false}}, {7, 8}, {9, 10}, {11, 12}}, {}};
  WireWriter out;
  writeLayout(out, modules);
  EXPECT_EQ(readLayout(bodyOf(out)), modules);
}

TEST(Protocol, AnotherVersionIsRefusedByBothSides) {
  const Bytes body{kProtocolVersion + 1};
  EXPECT_THAT([&] { readHello(body); }, failsWith("protocol version 2, not 1"));
  EXPECT_THAT([&] { readIdentity(body); }, failsWith("protocol version 2, not 1"));
}

TEST(Protocol, AMessageMayComeAByteAtATime) {
  WireWriter out;
  writeHello(out, {&arch(), 0x7f});
  const Pipe pipe;
  MessageBuffer in;
  for (const std::uint8_t& byte : out.bytes()) {
    EXPECT_FALSE(in.take(100));
    writeAll(pipe.writeEnd.get(), {&byte, 1});
    ASSERT_TRUE(in.fill(pipe.readEnd.get()));
  }
  const Target target = readHello(in.take(100).value_or(Message{}).body);
  EXPECT_EQ(target.arch, &arch());
  EXPECT_EQ(target.signatureMask, 0x7f);
}

}  // namespace
}  // namespace unwindcheck
