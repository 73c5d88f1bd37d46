#include "cfi/test_tables.hpp"

namespace unwindcheck::cfi {
namespace {

// The pointer stands one byte into a table at 0x5000, and must use up `bytes`.
Address read(std::uint8_t encoding, const Bytes& bytes, unsigned wordSize = 8) {
  const auto image = makeImage(kX64, {{".got", kGot, fixed(0x1122'3344'5566'7788, 8)}});
  const Bytes padded = Bytes{0} + bytes;
  const TableBytes table{padded, 0x5000, wordSize, kText, kGot, image.get()};
  Cursor in(table, 1);
  const Address address = in.pointer(encoding, 0x7000);
  EXPECT_TRUE(in.atEnd());
  return address;
}

TEST(CfiPointer, EveryFormat) {
  EXPECT_EQ(read(DW_EH_PE_absptr, fixed(0x8877'6655'4433'2211, 8)), 0x8877'6655'4433'2211);
  EXPECT_EQ(read(DW_EH_PE_absptr, fixed(0x8433'2211, 4), 4), 0x8433'2211);
  EXPECT_EQ(read(DW_EH_PE_uleb128, {0xb9, 0x64}), 12857);
  EXPECT_EQ(read(DW_EH_PE_uleb128, Bytes{0x81} + Bytes(12, 0x80) + Bytes{0}), 1);
  EXPECT_EQ(read(DW_EH_PE_udata2, fixed(0xfffe, 2)), 0xfffe);
  EXPECT_EQ(read(DW_EH_PE_udata4, fixed(0xffff'fffe, 4)), 0xffff'fffe);
  EXPECT_EQ(read(DW_EH_PE_udata8, fixed(0x1'0000'0002, 8)), 0x1'0000'0002);
  EXPECT_EQ(read(DW_EH_PE_signed, fixed(-2, 4), 4), 0xffff'fffe);
  EXPECT_EQ(read(DW_EH_PE_sleb128, {0xff, 0x7e}), Word(-129));
  EXPECT_EQ(read(DW_EH_PE_sleb128, sleb(INT64_MIN)), Word{1} << 63);
  EXPECT_EQ(read(DW_EH_PE_sdata2, fixed(-2, 2)), Word(-2));
  EXPECT_EQ(read(DW_EH_PE_sdata4, fixed(-2, 4)), Word(-2));
  EXPECT_EQ(read(DW_EH_PE_sdata8, fixed(-2, 8)), Word(-2));
}

TEST(CfiPointer, EveryBase) {
  EXPECT_EQ(read(DW_EH_PE_pcrel | DW_EH_PE_sdata4, fixed(-0x11, 4)), 0x4ff0);
  EXPECT_EQ(read(DW_EH_PE_pcrel | DW_EH_PE_udata4, fixed(-0x11, 4), 4), 0x4ff0);
  EXPECT_EQ(read(DW_EH_PE_textrel | DW_EH_PE_uleb128, {5}), kText + 5);
  EXPECT_EQ(read(DW_EH_PE_datarel | DW_EH_PE_uleb128, {5}), kGot + 5);
  EXPECT_EQ(read(DW_EH_PE_funcrel | DW_EH_PE_uleb128, {5}), 0x7005);
  EXPECT_EQ(read(DW_EH_PE_aligned, Bytes(7, 0xff) + fixed(5, 8)), 5);
  EXPECT_EQ(read(DW_EH_PE_aligned, Bytes(3, 0xff) + fixed(5, 4), 4), 5);
  EXPECT_EQ(read(DW_EH_PE_indirect | DW_EH_PE_datarel | DW_EH_PE_uleb128, {0}), 0x1122'3344'5566'7788);
  EXPECT_EQ(read(DW_EH_PE_indirect | DW_EH_PE_udata2, fixed(kGot, 2), 4), 0x5566'7788);
}

TEST(CfiPointer, Malformed) {
  EXPECT_THAT([] { read(0x05, Bytes(8)); }, failsWith("unknown format"));
  EXPECT_THAT([] { read(0x60, Bytes(8)); }, failsWith("no base"));
  EXPECT_THAT([] { read(DW_EH_PE_omit, Bytes(8)); }, failsWith("no base"));
  EXPECT_THAT([] { read(DW_EH_PE_udata4, Bytes(3)); }, failsWith("ends in the middle"));
  EXPECT_THAT([] { read(DW_EH_PE_uleb128, Bytes(64, 0x80)); }, failsWith("does not end"));
  EXPECT_THAT([] { read(DW_EH_PE_indirect, fixed(0x3ffc, 8)); }, failsWith("out of the image"));
}

}  // namespace
}  // namespace unwindcheck::cfi
