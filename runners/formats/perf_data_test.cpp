// The records field by field. cli/export_test.cpp has perf itself read them.
#include "formats/perf_data.hpp"

#include <sys/mman.h>

#include <bit>
#include <numeric>

#include "recording/perf_window.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Words = std::vector<Word>;

constexpr Address kSp = 0x9000'0000;

struct ReadSample {
  Word abi = 0;
  Words registers;
  std::size_t room = 0;
  Bytes stack;
};

struct PerfDataTest : ::testing::Test {
  // Each register but SP holds 100 and its DWARF number.
  void use(std::string_view name, RegisterChoice choice = RegisterChoice::all, std::string_view kernel = {}) {
    const Arch& arch = archNamed(name);
    options.arch = &arch;
    options.kernel = kernel.empty() ? &arch : &archNamed(kernel);
    options.masks = {perfMask(arch, *options.kernel, choice)};
    for (const RegisterInfo& info : arch.registers) sample.registers[info.dwarf] = 100 + Word(info.dwarf);
    sample.registers[arch.sp] = kSp;
  }

  // One sample in each layout.
  void write(const std::vector<Layout>& layouts = {{}}) {
    const MemoryFile output;
    PerfDataWriter writer(output.descriptor(), images, options);
    for (std::size_t i = 0; i < layouts.size(); ++i) writer.add(layouts[i], sample, {i});
    writer.finish();
    file = readFile(output.path());
  }

  std::vector<WireReader> records(std::uint32_t type) const {
    constexpr std::size_t kDataSectionOffset = 40;
    const auto [offset, size] =
        WireReader(asBytes(file).subspan(kDataSectionOffset)).fixed<std::array<Word, 2>>();
    std::vector<WireReader> bodies;
    for (WireReader in(asBytes(file).subspan(offset, size)); !in.atEnd();) {
      const auto header = in.fixed<perf_event_header>();
      EXPECT_EQ(header.size % 8, 0);
      const ByteView body = in.raw(header.size - sizeof header);
      if (header.type == type) bodies.emplace_back(body);
    }
    return bodies;
  }

  ReadSample writeAndRead() {
    write();
    WireReader in = records(PERF_RECORD_SAMPLE).at(0);
    EXPECT_EQ(in.fixed<Word>(), sample.registers[options.arch->pc]);
    in.raw(6 * sizeof(Word));  // The task, time, address, id, period, and an empty chain.
    ReadSample read{in.fixed<Word>(), Words(std::popcount(options.masks[0].bits()))};
    for (Word& value : read.registers) value = in.fixed<Word>();
    read.room = in.fixed<Word>();
    if (read.room != 0) {
      const ByteView room = in.raw(read.room);
      read.stack.assign(room.begin(), room.begin() + in.fixed<std::int64_t>());
    }
    EXPECT_EQ(in.rest().size(), sizeof(Word));
    return read;
  }

  // "NAME" for data and "NAME x" for code.
  std::vector<std::string> mappings() const {
    std::vector<std::string> found;
    for (WireReader in : records(PERF_RECORD_MMAP2)) {
      in.raw(7 * sizeof(Word));
      const bool executable = (in.fixed<std::array<std::uint32_t, 2>>()[0] & PROT_EXEC) != 0;
      const std::string_view rest = asText(in.rest());
      found.push_back(std::string(rest.substr(0, rest.find('\0'))) + (executable ? " x" : ""));
    }
    return found;
  }

  static std::shared_ptr<const ElfImage> imageNamed(const std::string& name) {
    const Recording recording(shareDirectory() / "golden/recordings/compiled/leaf.x86_64.ucr");
    const auto image = recording.loadLayouts().at(0).modules.at(0).image;
    return std::make_shared<ElfImage>(name, Bytes(image->bytes().begin(), image->bytes().end()));
  }

  ScratchDirectory scratch;
  OutputFolder folder{scratch / "out"};
  PerfImages images{folder};
  PerfDataOptions options;
  Sample sample;
  std::string file;
};

// The orders are those of the kernel's arch/*/include/uapi/asm/perf_regs.h.
TEST_F(PerfDataTest, RegistersComeInTheKernelsOrder) {
  use("x86_64");
  ReadSample read = writeAndRead();
  EXPECT_EQ(read.abi, PERF_SAMPLE_REGS_ABI_64);
  EXPECT_EQ(read.registers, (Words{100, 103, 102, 101, 104, 105, 106, kSp, 116, 0,
                                   0,   0,   108, 109, 110, 111, 112, 113, 114, 115}));

  use("i686");
  read = writeAndRead();
  EXPECT_EQ(read.abi, PERF_SAMPLE_REGS_ABI_32);
  EXPECT_EQ(read.registers, (Words{100, 103, 101, 102, 106, 107, 105, kSp, 108, 0, 0, 0, 0, 0, 0, 0}));

  use("aarch64");
  Words expected(31);
  std::iota(expected.begin(), expected.end(), 100);
  expected.insert(expected.end(), {kSp, 132, 146});
  EXPECT_EQ(writeAndRead().registers, expected);
}

TEST_F(PerfDataTest, A32BitTaskTakesTheLayoutOfA64BitKernel) {
  use("i686", RegisterChoice::all, "x86_64");
  const ReadSample read = writeAndRead();
  EXPECT_EQ(read.abi, PERF_SAMPLE_REGS_ABI_32);
  EXPECT_EQ(read.registers,
            (Words{100, 103, 101, 102, 106, 107, 105, kSp, 108, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_THAT(file, HasSubstr("x86_64"));
  EXPECT_THAT([&] { use("x86_64", RegisterChoice::all, "i686"); }, failsWith("does not run"));
}

TEST_F(PerfDataTest, SparseMasksPackWhatIsLeft) {
  use("x86_64", RegisterChoice::minimal);
  EXPECT_EQ(writeAndRead().registers, (Words{103, 106, kSp, 116, 112, 113, 114, 115}));
  use("x86_64", RegisterChoice::odd);
  EXPECT_EQ(writeAndRead().registers,
            (Words{103, 101, 105, 106, kSp, 116, 0, 0, 109, 111, 112, 113, 114, 115}));
}

TEST_F(PerfDataTest, TheStackCopyGoesFromSpToTheLastByteInReach) {
  use("i686");
  sample.regions = {{RegionKind::stack, kSp + 0x10000, {7}}, {RegionKind::code, kSp + 8, {8}}};
  EXPECT_EQ(writeAndRead().room, 0);
  sample.regions.push_back({RegionKind::stack, kSp + 5, {9}});
  sample.regions.push_back({RegionKind::stack, kSp - 2, {1, 2, 3, 4, 5}});
  EXPECT_THAT(writeAndRead().stack, ElementsAre(3, 4, 5, 0, 0, 9));
}

TEST_F(PerfDataTest, ADeepStackIsCutToFitARecord) {
  sample.regions = {{RegionKind::stack, kSp, Bytes(200'000, 7)}};
  for (const Arch* arch : allArchs()) {
    use(arch->name);
    EXPECT_EQ(writeAndRead().stack, Bytes(kMaxPerfStackBytes, 7));
  }
}

TEST_F(PerfDataTest, AStackSizeIsTheRoomOfEverySample) {
  use("x86_64");
  options.stackSize = 16;
  for (const std::size_t size : {8, 24}) {
    sample.regions = {{RegionKind::stack, kSp, Bytes(size, 7)}};
    const ReadSample read = writeAndRead();
    EXPECT_EQ(read.room, 16);
    EXPECT_EQ(read.stack.size(), std::min(size, read.room));
  }
  for (const std::size_t size : {0, 12, 65536}) {
    options.stackSize = size;
    EXPECT_THAT([&] { write(); }, failsWith("multiple of 8"));
  }
}

TEST_F(PerfDataTest, ANewLayoutMapsOnlyWhatIsNew) {
  use("x86_64");
  const Module program{imageNamed("app"), 0};
  const Module first{imageNamed("plugin.so"), 0x1000'0000};
  const Module second{imageNamed("plugin.so"), 0x1000'0000};
  sample.regions = {{RegionKind::code, 0x5ff0, Bytes(32)}};
  write({{{program, first}}, {{program, second}}, {{program, first}}});
  std::vector<std::string> code = mappings();
  std::erase_if(code, [](const std::string& name) { return !name.ends_with(" x"); });
  EXPECT_THAT(code, ElementsAre("/images/0/app x", "/images/1/plugin.so x", "//anon x", "//anon x",
                                "/images/2/plugin.so x", "/images/1/plugin.so x"));
}

TEST_F(PerfDataTest, TheVdsoIsOneMappingAndLiesInTheBuildIdCache) {
  use("x86_64");
  const auto vdso = imageNamed("[vdso]");
  write({{{{vdso, 0}}}});
  EXPECT_THAT(mappings(), ElementsAre("[vdso] x"));
  const Bytes& id = images.place(vdso).buildId;
  ASSERT_EQ(id.size(), 20);
  EXPECT_THAT(file, HasSubstr(std::string(asText(id)) + std::string("\x14\0\0\0[vdso]", 10)));
  std::string hex;
  for (const std::uint8_t byte : id) hex += fmt::format("{:02x}", byte);
  EXPECT_EQ(readFile(folder.path() / ".debug/.build-id" / hex.insert(2, "/") / "vdso"),
            asText(vdso->bytes()));
}

TEST_F(PerfDataTest, TheNameOfAnImageCannotLeadOutOfTheFolder) {
  EXPECT_EQ(images.place(imageNamed("../../../app")).name, "/images/0/_.._.._.._app");
  EXPECT_TRUE(exists(folder.path() / "images/0/_.._.._.._app"));
}

}  // namespace
}  // namespace unwindcheck
