#include <random>

#include "recording/reader.hpp"
#include "recording/writer.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

// Each entry is a small random change to the one before, as in a real trace, with now and then a large one.
std::vector<Entry> randomEntries(const Arch& arch, std::size_t count) {
  std::mt19937_64 random(count);
  std::vector<Entry> entries;
  Entry entry;
  while (entries.size() < count) {
    entry.thread = random() % 3;
    entry.step = random() % 1000;
    entry.sample.registers[arch.registers[random() % arch.registers.size()].dwarf] = random();
    if (random() % 20 == 0) entry.sample.regions.resize(random() % 4);
    for (Region& region : entry.sample.regions) {
      region.kind = static_cast<RegionKind>(random() % 2);
      if (random() % 4 == 0) region.reframe(0x1000 + random() % 300, random() % 700);
      if (!region.bytes.empty())
        region.bytes[random() % region.bytes.size()] = static_cast<std::uint8_t>(random());
    }
    if (random() % 20 == 0) entry.truth.chains.resize(1 + random() % 3);
    for (Chain& chain : entry.truth.chains) {
      chain.callers.resize(std::min(chain.callers.size(), random() % 8));
      Frame frame = frameOf(arch, entry.sample.registers);
      frame.kind = static_cast<FrameKind>(random() % 3);
      chain.callers.push_back(frame);
    }
    entries.push_back(entry);
  }
  return entries;
}

class RecordingFile : public testing::Test {
 protected:
  void write(const Arch& arch, const std::vector<Entry>& entries) const {
    RecordingWriter writer(arch);
    for (const Entry& entry : entries) writer.add(entry);
    RecordingInfo info{.name = "random", .layouts = {{}}};
    writer.save(info, path_);
  }

  std::string intact() const {
    write(*allArchs()[0], randomEntries(*allArchs()[0], 3));
    return readFile(path_);
  }

  static auto opening(const std::string& content) {
    return [content] { const Recording recording(MemoryFile(asBytes(content)).path()); };
  }

  const ScratchDirectory scratch_;
  const Path path_ = scratch_ / "random.ucr";
};

TEST_F(RecordingFile, GivesBackWhatWasWrittenAcrossBlocks) {
  for (const Arch* arch : allArchs()) {
    const std::vector<Entry> entries = randomEntries(*arch, 33000);
    write(*arch, entries);
    const Recording recording(path_);
    EXPECT_EQ(&recording.arch(), arch);
    EXPECT_EQ(recording.info().samples, entries.size());
    EXPECT_EQ(recording.blockCount(), 2);
    EntryReader reader(recording);
    for (const Entry& expected : entries) {
      const Entry* entry = reader.next();
      ASSERT_TRUE(entry != nullptr && *entry == expected) << &expected - entries.data();
    }
    EXPECT_EQ(reader.next(), nullptr);
  }
}

TEST_F(RecordingFile, IsRefusedWhenCutAnywhere) {
  const std::string content = intact();
  EXPECT_NO_THROW(opening(content)());
  for (std::size_t size = 0; size < content.size(); ++size) {
    ASSERT_THAT(opening(content.substr(0, size)), failsWith("cut short")) << size;
  }
}

TEST_F(RecordingFile, IsRefusedWhenAnyByteChanges) {
  const std::string content = intact();
  for (std::size_t i = 0; i < content.size(); ++i) {
    std::string damaged = content;
    damaged[i] ^= 0x10;
    ASSERT_THAT(opening(damaged), failsWith("cannot read")) << i;
  }
  EXPECT_THAT(opening(content + "x"), failsWith("follow its end"));
}

TEST_F(RecordingFile, NamesANewerVersion) {
  std::string content = intact();
  content[8] = 2;
  EXPECT_THAT(opening(content), failsWith("format version 2, which needs a newer unwindcheck"));
}

TEST_F(RecordingFile, ShowRefusesBadFilesInOneLine) {
  std::string content = intact();
  writeFileAtomically(path_, asBytes(content.substr(0, 40)));
  expectRefusal(runTool({"show", path_}), "cut short");
  content[30] ^= 1;
  writeFileAtomically(path_, asBytes(content));
  expectRefusal(runTool({"show", path_}), "fails its checksum");
  expectRefusal(runTool({"show", "/bin/sh"}), "not a recording");
  expectRefusal(runTool({"show", scratch_ / "absent"}), "No such file");
  expectRefusal(runTool({"show", scratch_.path()}), "not a regular file");
}

}  // namespace
}  // namespace unwindcheck
