// Finds out whether a backend takes one register for another. docs/checking.md has the rules of evidence.
#pragma once

#include "judge/judge.hpp"
#include "judge/mix_up.hpp"
#include "judge/results.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {

// One backend on one recording. The first wrong value that it answers with gives the suspects, which are
// the mix-ups that reproduce it, and each further answer can only rule some out. So an unwinder that has
// none costs one search.
class MixUpSearch {
 public:
  // The walker may serve others between calls.
  MixUpSearch(const Recording& recording, std::span<const Layout> layouts, cfi::Walker& walker)
      : recording_(recording), layouts_(layouts), walker_(walker) {}

  // Samples come in ascending order.
  void hear(std::uint64_t sample, const Entry& entry, const Answer& answer, const Judgement& judgement);

  // Sets Finding::mixUp of those findings that the one mix-up left accounts for.
  void conclude(std::vector<Finding>& findings);

 private:
  void forecast(const MixUp& mixUp, const Entry& entry, std::size_t limit, std::vector<Frame>& frames);
  std::vector<DwarfReg> registersBehind(const Entry& entry, std::size_t frame);
  void findSuspects(const Entry& entry, std::span<const Frame> answer);
  void ruleOut(const Entry& entry, std::span<const Frame> answer, bool rightPcs);
  void ruleOutByEarlierSamples();
  bool changes(const MixUp& mixUp, const Entry& entry, const Site& site);

  const Recording& recording_;
  std::span<const Layout> layouts_;
  cfi::Walker& walker_;
  // The function of the first sample with a wrong value. Until then there are no suspects.
  std::optional<std::string> firstClue_;
  bool hasSecondClue_ = false;
  // Simplest first, for each pair of registers.
  std::vector<MixUp> suspects_;
  // By sample, before the first clue: whether the answer's PCs were right.
  std::vector<bool> wasRight_;
  // What the tables give for the sample at hand, without and with a mix-up.
  std::vector<Frame> plain_;
  std::vector<Frame> mixed_;
};

}  // namespace unwindcheck
