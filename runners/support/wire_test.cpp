#include "support/wire.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

TEST(Wire, NumbersAreLeb128) {
  WireWriter out;
  out.number(12857);
  EXPECT_THAT(out.bytes(), testing::ElementsAre(0xb9, 0x64));
}

TEST(Wire, DifferencesSurviveEveryWrapAround) {
  const std::vector<std::uint64_t> values{0, 1, 127, 128, 1ULL << 32, 1ULL << 63, ~0ULL};
  for (const std::uint64_t base : values) {
    for (const std::uint64_t value : values) {
      WireWriter out;
      out.difference(value, base);
      EXPECT_EQ(WireReader(out.bytes()).difference(base), value);
    }
  }
}

TEST(Wire, NeverReadsPastTheEnd) {
  EXPECT_THAT([] { WireReader(Bytes{0x80}).number(); }, failsWith("ends in the middle"));
  EXPECT_THAT([] { WireReader(Bytes{5, 1}).blob(); }, failsWith("ends in the middle"));
  EXPECT_THAT([] { WireReader(Bytes(11, 0xff)).number(); }, failsWith("longer than 64 bits"));
}

}  // namespace
}  // namespace unwindcheck
