// Holds the reader to execution. For the other families its baseline does, with a reason for each wrong
// table.
#include "cfi/diagnosis.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;
using ::testing::Key;

using Tally = std::map<Cause, std::size_t>;

// Counts the samples of a family's committed recordings that have one right chain, after `alter`.
Tally tallyOf(const char* family, void (*alter)(Sample&) = nullptr) {
  Tally tally;
  for (const auto& file :
       std::filesystem::directory_iterator(shareDirectory() / "golden/recordings" / family)) {
    // clang's tables are not right at every instruction.
    if (file.path().filename().string().find("@clang") != std::string::npos) continue;
    const Recording recording(file.path());
    const std::vector<Layout> layouts = recording.loadLayouts();
    Diagnoser diagnoser(recording.arch(), recording.info().signatureMask, layouts);
    for (EntryReader reader(recording); const Entry* entry = reader.next();) {
      if (entry->truth.chains.size() > 1) continue;
      const Chain& chain = entry->truth.chains[0];
      Sample sample = entry->sample;
      if (alter != nullptr) alter(sample);
      ++tally[diagnoser.diagnose(entry->layout, sample, chain).firstLoss(chain)];
    }
  }
  return tally;
}

TEST(CfiCorpus, RightTablesGiveEveryFrameAndRegister) {
  EXPECT_THAT(tallyOf("compiled"), ElementsAre(Key(Cause::unwinder)));
}

TEST(CfiCorpus, CodeWithoutTablesIsNeverCalledWrong) {
  for (const char* family : {"notables", "signal"}) {
    EXPECT_THAT(tallyOf(family), ElementsAre(Key(Cause::unwinder), Key(Cause::tableMissing))) << family;
  }
}

TEST(CfiCorpus, ASampleWithoutItsStackBlamesNoTable) {
  const Tally tally = tallyOf("compiled", [](Sample& sample) { sample.regions.clear(); });
  EXPECT_THAT(tally, ElementsAre(Key(Cause::unwinder), Key(Cause::sample)));
}

}  // namespace
}  // namespace unwindcheck
