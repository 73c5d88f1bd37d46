// A backend and one sample of a committed recording, for the tests of adapters.
#pragma once

#include <algorithm>

#include "backends/built_in.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {

// A backend's name and an architecture's.
using Subject = std::tuple<std::string, std::string>;

class Controls : public ::testing::TestWithParam<Subject> {
 protected:
  const std::string& backend() const { return std::get<0>(GetParam()); }
  const Arch& arch() const { return archNamed(std::get<1>(GetParam())); }

  // Takes a sample from the middle of the case's deepest call, where every frame record is complete.
  void load(std::string_view caseName) {
    const Recording recording(shareDirectory() /
                              fmt::format("golden/recordings/{}.{}.ucr", caseName, arch().name));
    layouts_ = recording.loadLayouts();
    signatureMask_ = recording.info().signatureMask;
    std::vector<Entry> deepest;
    const auto depth = [](const Entry& entry) { return entry.truth.chains[0].callers.size(); };
    for (EntryReader reader(recording); const Entry* entry = reader.next();) {
      if (!deepest.empty() && depth(*entry) > depth(deepest[0])) deepest.clear();
      if (deepest.empty() || (depth(*entry) == depth(deepest[0]) && entry->step == deepest.back().step + 1))
        deepest.push_back(*entry);
    }
    entry_ = deepest.at(deepest.size() / 2);
    ASSERT_GE(depth(entry_), 3);
  }

  const Chain& chain() const { return entry_.truth.chains[0]; }

  std::vector<Frame> unwind() {
    BackendSession session(builtInBackend(backend(), arch()), arch(), signatureMask_, layouts_);
    identity_ = session.identity();
    session.add(entry_.layout, entry_.sample, 1000);
    std::vector<Frame> frames;
    session.flush([&](std::size_t, const Answer& answer) {
      EXPECT_EQ(answer.outcome, Outcome::answered) << answer.detail;
      frames.assign(answer.frames.begin(), answer.frames.end());
    });
    return frames;
  }

  void expectGoldenChain() {
    const std::vector<Frame> frames = unwind();
    ASSERT_EQ(frames.size(), chain().callers.size() + 1);
    for (std::size_t i = 0; i < frames.size(); ++i) {
      SCOPED_TRACE(fmt::format("frame {}", i));
      const Frame golden = i == 0 ? frameOf(arch(), entry_.sample.registers) : chain().frame(i);
      EXPECT_EQ(frames[i].pc, golden.pc);
      EXPECT_EQ(frames[i].sp, identity_.reportsSp ? golden.sp : 0);
      EXPECT_EQ((frames[i].known & ~kSpBit) != 0, identity_.reportsRegisters);
      EXPECT_EQ(differingSaved(frames[i], golden) & frames[i].known & golden.known, 0);
    }
  }

  // Adds one to every stack word that holds `value`.
  void corruptSlotsHolding(Word value) {
    const Word wrong = value + 1;
    for (Region& region : entry_.sample.regions) {
      for (std::size_t at = 0; at + arch().wordSize <= region.bytes.size(); at += arch().wordSize) {
        if (std::memcmp(&region.bytes[at], &value, arch().wordSize) == 0)
          std::memcpy(&region.bytes[at], &wrong, arch().wordSize);
      }
    }
  }

  std::vector<Layout> layouts_;
  Word signatureMask_ = 0;
  Entry entry_;
  BackendIdentity identity_;
};

inline std::vector<std::string> archNames() {
  std::vector<std::string> names;
  for (const Arch* arch : allArchs()) names.emplace_back(arch->name);
  return names;
}

inline std::string nameOf(const ::testing::TestParamInfo<Subject>& subject) {
  std::string name = std::get<0>(subject.param) + "_" + std::get<1>(subject.param);
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace unwindcheck
