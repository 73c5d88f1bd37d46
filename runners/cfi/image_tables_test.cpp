#include "cfi/image_tables.hpp"

#include <elf.h>
#include <zlib.h>

#include "cfi/test_tables.hpp"

namespace unwindcheck::cfi {
namespace {

using ::testing::HasSubstr;

// For each of the first 8 addresses of the text: the CFA's offset in words, '-' for no row, '!' for a
// malformed one.
std::string mapOf(const std::vector<SectionSpec>& sections, const Arch& arch = kX64) {
  const auto image = makeImage(arch, sections);
  ImageTables tables(*image);
  std::string map;
  for (Address address = kText; address < kText + 8; ++address) {
    const Row* row = tables.findRow(address);
    map += row == nullptr ? "-" : row->malformed() ? "!" : std::to_string(row->cfa.offset / 8 % 10);
  }
  return map;
}

std::string mapOf(const SectionBuilder& section) { return mapOf({{".eh_frame", kEhFrame, section.bytes}}); }

// Out of order, with an empty FDE, two adjacent ones and a gap.
constexpr std::string_view kMap = "-123-4--";
SectionBuilder example(SectionBuilder section = {}, const CieSpec& cie = {}) {
  return section.cie(cie)
      .fde(kText + 5, 1, {DW_CFA_def_cfa_offset, 32})
      .fde(kText + 1, 2, {DW_CFA_advance_loc | 1, DW_CFA_def_cfa_offset, 16})
      .fde(kText + 3, 1, {DW_CFA_def_cfa_offset, 24})
      .fde(kText + 3, 0);
}

// `entries` are addresses in the text, and numbers of the example's FDEs.
Bytes searchTable(const std::vector<std::pair<Word, std::size_t>>& entries) {
  Bytes header =
      Bytes{1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4, DW_EH_PE_datarel | DW_EH_PE_sdata4} +
      fixed(kEhFrame - kHeader - 4, 4) + fixed(entries.size(), 4);
  for (const auto& [offset, fde] : entries) {
    header = header + fixed(kText + offset - kHeader, 4) +
             fixed(kEhFrame + example().fdeOffsets[fde] - kHeader, 4);
  }
  return header;
}

std::string mapThrough(const Bytes& header) {
  return mapOf({{"", kHeader, header}, {"", kEhFrame, example().bytes}});
}

TEST(CfiTables, EverySectionFormat) {
  for (const Arch* arch : {&kX64, &kI686}) {
    for (const bool extended : {false, true}) {
      const Bytes eh = example({SectionFormat::ehFrame, arch->wordSize, extended}).bytes;
      const Bytes debug = example({SectionFormat::debugFrame, arch->wordSize, extended}).bytes;
      EXPECT_EQ(mapOf({{".eh_frame", kEhFrame, eh}}, *arch), kMap);
      EXPECT_EQ(mapOf({{".debug_frame", 0, debug}}, *arch), kMap);
    }
  }
  EXPECT_EQ(mapOf(std::vector<SectionSpec>{}), "--------");
}

TEST(CfiTables, DebugFrameFillsTheGapsOfEhFrame) {
  const Bytes debug =
      SectionBuilder{SectionFormat::debugFrame}.cie().fde(kText + 2, 5).fde(0, 2 * kText).bytes;
  EXPECT_EQ(mapOf({{".eh_frame", kEhFrame, example().bytes}, {".debug_frame", 0, debug}}), "-123141-");
}

TEST(CfiTables, CompressedDebugFrame) {
  const Bytes plain = example({SectionFormat::debugFrame}).bytes;
  Bytes packed(compressBound(plain.size()));
  uLongf size = packed.size();
  ASSERT_EQ(compress(packed.data(), &size, plain.data(), plain.size()), Z_OK);
  packed.resize(size);
  const Bytes header = fixed(ELFCOMPRESS_ZLIB, 8) + fixed(plain.size(), 8) + fixed(8, 8);
  EXPECT_EQ(mapOf({{".debug_frame", 0, header + packed, SHF_COMPRESSED}}), kMap);
  EXPECT_EQ(mapOf({{".debug_frame", 0, header + plain, SHF_COMPRESSED}}), "!!!!!!!!");
  const Bytes gnuHeader = Bytes{'Z', 'L', 'I', 'B'} + fixed(__builtin_bswap64(plain.size()), 8);
  EXPECT_EQ(mapOf({{".zdebug_frame", 0, gnuHeader + packed}}), kMap);
}

TEST(CfiTables, FoundThroughTheProgramHeader) {
  EXPECT_EQ(mapThrough(searchTable({{1, 1}, {3, 2}, {3, 3}, {5, 0}})), kMap);
  EXPECT_EQ(mapThrough(Bytes{1, DW_EH_PE_udata4, DW_EH_PE_omit, DW_EH_PE_omit} + fixed(kEhFrame, 4)), kMap);
}

TEST(CfiTables, AFaultySearchTableIsAFaultOfTheTables) {
  EXPECT_EQ(mapThrough(searchTable({{5, 0}, {1, 1}})), "!!!!!!!!");
  EXPECT_EQ(mapThrough(searchTable({{1, 1}, {4, 0}})), "!12!!!!!");
  EXPECT_EQ(mapThrough(searchTable({{1, 1}})), "-12-----");
  EXPECT_EQ(mapThrough({2, 0, 0, 0}), "!!!!!!!!");
}

TEST(CfiTables, CieVersions) {
  EXPECT_EQ(mapOf(example({}, {.version = 1, .returnColumn = 200})), kMap);
  EXPECT_EQ(mapOf(example({}, {.version = 3, .returnColumn = 200})), kMap);
  EXPECT_EQ(mapOf(example({}, {.version = 4, .sizes = {8, 0}})), kMap);
  EXPECT_EQ(mapOf(SectionBuilder()
                      .cie({.version = 4, .sizes = {8, 2}})
                      .rawFde(Bytes(2) + fixed(kText, 8) + fixed(2, 8))),
            "11------");
  EXPECT_EQ(mapOf(example({}, {.version = 4, .sizes = {4, 0}})), "!!!!!!!!");
  EXPECT_EQ(mapOf(example({}, {.version = 2})), "!!!!!!!!");
}

TEST(CfiTables, Augmentations) {
  // The personality's pointer leads nowhere, and must not be followed.
  const Bytes data = Bytes{DW_EH_PE_indirect | DW_EH_PE_udata4} + fixed(-1, 4) +
                     Bytes{DW_EH_PE_udata4, DW_EH_PE_textrel | DW_EH_PE_uleb128};
  const Bytes fde = Bytes{2, 3} + block(fixed(-1, 4)) + Bytes{DW_CFA_set_loc, 4, DW_CFA_def_cfa_offset, 16};
  for (const char* letters : {"zPLR", "zSPBLGR", "zPLRX"}) {
    const Bytes bytes =
        SectionBuilder().cie({.augmentation = letters, .augmentationData = data}).rawFde(fde).bytes;
    EXPECT_EQ(mapOf({{".text", kText}, {".eh_frame", kEhFrame, bytes}}), "--112---") << letters;
  }
  EXPECT_EQ(mapOf(example({}, {.augmentation = "eh", .sizes = Bytes(8)})), kMap);
  EXPECT_EQ(mapOf(example({}, {.augmentation = "S"})), kMap);
  EXPECT_EQ(mapOf(example({}, {.augmentation = "X"})), "!!!!!!!!");
}

TEST(CfiTables, ATerminatorEndsEhFrameAndDamageSparesWhatCameBefore) {
  EXPECT_EQ(mapOf({{".eh_frame", kEhFrame, example().bytes + Bytes(4) + Bytes(9, 0xee)}}), kMap);
  EXPECT_EQ(mapOf({{".eh_frame", kEhFrame, example().bytes + Bytes(9, 0xee)}}), "!123!4!!");
}

TEST(CfiTables, AnyDamagedByteGivesAnAnswer) {
  const Bytes good = example().bytes;
  std::string maps;
  for (std::size_t place = 0; place < good.size(); ++place) {
    for (const std::uint8_t value : Bytes{0x00, 0x0f, 0x7f, 0x80, 0xff}) {
      Bytes bad = good;
      bad[place] = value;
      ASSERT_NO_THROW(maps += mapOf({{".eh_frame", kEhFrame, bad}}));
    }
  }
  EXPECT_THAT(maps, HasSubstr("!"));
}

}  // namespace
}  // namespace unwindcheck::cfi
