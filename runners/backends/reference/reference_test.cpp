#include "backends/client.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

struct Counts {
  std::size_t exact = 0;
  std::size_t truncated = 0;
  std::size_t wrong = 0;
};

bool agrees(const Frame& answered, const Frame& golden) {
  return answered.pc == golden.pc && answered.sp == golden.sp && (golden.known & ~answered.known) == 0 &&
         (differingSaved(answered, golden) & golden.known) == 0;
}

void count(const Answer& answer, const Chain& chain, Counts& counts) {
  const std::size_t depth = chain.callers.size() + 1;
  bool right = !answer.frames.empty() && answer.frames.size() <= depth;
  for (std::size_t n = 1; right && n < answer.frames.size(); ++n)
    right = agrees(answer.frames[n], chain.frame(n));
  ++(!right ? counts.wrong : answer.frames.size() == depth ? counts.exact : counts.truncated);
}

Counts run(const char* family) {
  Counts counts;
  for (const auto& file :
       std::filesystem::directory_iterator(shareDirectory() / "golden/recordings" / family)) {
    const Recording recording(file.path());
    const std::vector<Layout> layouts = recording.loadLayouts();
    BackendSession session(builtInBackend("reference", recording.arch()), recording.arch(),
                           recording.info().signatureMask, layouts);
    std::vector<Chain> chains;
    for (EntryReader reader(recording); const Entry* entry = reader.next();) {
      chains.push_back(entry->truth.chains[0]);
      session.add(entry->layout, entry->sample, chains.back().callers.size() + 2);
    }
    session.flush([&](std::size_t index, const Answer& answer) { count(answer, chains[index], counts); });
  }
  return counts;
}

TEST(ReferenceBackend, IsExactOnCompiledCode) {
  const Counts counts = run("compiled");
  EXPECT_GT(counts.exact, 0);
  EXPECT_EQ(counts.truncated, 0);
  EXPECT_EQ(counts.wrong, 0);
}

TEST(ReferenceBackend, StopsWhereTheTablesDo) {
  const Counts counts = run("notables");
  EXPECT_GT(counts.truncated, 0);
  EXPECT_EQ(counts.wrong, 0);
}

}  // namespace
}  // namespace unwindcheck
