// Every committed recording holds its own program. Tracing that again, with either tracer, must give it back.
#include <regex>

#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

// The number of the first entry that differs, or nothing.
std::optional<std::uint64_t> firstDifference(const Recording& one, const Recording& other) {
  EntryReader oneReader(one);
  EntryReader otherReader(other);
  for (std::uint64_t number = 0;; ++number) {
    const Entry* oneEntry = oneReader.next();
    const Entry* otherEntry = otherReader.next();
    if (oneEntry == nullptr && otherEntry == nullptr) return std::nullopt;
    if (oneEntry == nullptr || otherEntry == nullptr || *oneEntry != *otherEntry) return number;
  }
}

std::vector<Recording> committedRecordings(const Arch& arch) {
  std::vector<Recording> recordings;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(shareDirectory() / "golden/recordings")) {
    if (file.path().string().ends_with(fmt::format(".{}.ucr", arch.name))) recordings.emplace_back(file);
  }
  return recordings;
}

// A recording names its limit only if it reached it.
std::string contextLimitOf(const RecordingInfo& info) {
  const std::regex pattern("already had ([0-9]+) contexts");
  for (const std::string& sentence : info.leftOut) {
    if (std::smatch match; std::regex_search(sentence, match, pattern)) return match[1];
  }
  return std::to_string(info.samples);
}

void expectSameAgain(const Recording& committed, const std::string& tracer) {
  SCOPED_TRACE(committed.path());
  const ScratchDirectory scratch;
  const std::vector<Layout> layouts = committed.loadLayouts();
  for (const Layout& layout : layouts) {
    for (const Module& module : layout.modules) {
      writeFileAtomically(scratch / module.image->name(), module.image->bytes());
      permissions(scratch / module.image->name(), std::filesystem::perms::owner_all);
    }
  }
  const RecordingInfo& info = committed.info();
  // Each case checks its own result, and nothing else runs the variants.
  EXPECT_EQ(info.ending, "exit status 0");
  const CommandResult result =
      runTool({"record", "--reproducible", "--max-contexts", contextLimitOf(info), "--tracer", tracer,
               "--cpu", info.cpu, "-o", scratch / "again.ucr", "--", scratch / info.images.at(0)});
  ASSERT_TRUE(result.status.succeeded()) << result.errors;
  const Recording again(scratch / "again.ucr");
  EXPECT_EQ(again.info().tracer, tracer);
  EXPECT_EQ(again.info().instructions, info.instructions);
  EXPECT_EQ(firstDifference(committed, again), std::nullopt);
}

using Retrace = testing::TestWithParam<std::tuple<const Arch*, const char*>>;

TEST_P(Retrace, GivesTheSameSamplesAndChains) {
  const auto [arch, tracer] = GetParam();
  const std::vector<Recording> recordings = committedRecordings(*arch);
  ASSERT_GE(recordings.size(), 12);
  for (const Recording& recording : recordings) expectSameAgain(recording, tracer);
  EXPECT_NE(firstDifference(recordings[0], recordings[1]), std::nullopt) << "the comparison cannot fail";
}

INSTANTIATE_TEST_SUITE_P(, Retrace,
                         testing::Combine(testing::ValuesIn(allArchs().begin(), allArchs().end()),
                                          testing::Values("plugin", "gdb")),
                         [](const auto& test) {
                           return fmt::format("{}_{}", std::get<0>(test.param)->name,
                                              std::get<1>(test.param));
                         });

}  // namespace
}  // namespace unwindcheck
