#include "judge/mix_up_search.hpp"

namespace unwindcheck {
namespace {

using Frames = std::span<const Frame>;

// Of the registers that both frames have.
RegisterSet differing(const Frame& one, const Frame& other) {
  return static_cast<RegisterSet>(((one.sp == other.sp ? 0 : kSpBit) | differingSaved(one, other)) &
                                  one.known & other.known);
}

// How many frames agree, from the innermost.
std::size_t agreement(Frames one, Frames other) {
  const auto agree = [](const Frame& a, const Frame& b) { return a.pc == b.pc && differing(a, b) == 0; };
  return static_cast<std::size_t>(std::ranges::mismatch(one, other, agree).in1 - one.begin());
}

// To stop sooner or to guess on where the tables end contradicts nothing: each unwinder has its own way.
bool contradicts(Frames one, Frames other) {
  return agreement(one, other) < std::min(one.size(), other.size());
}

bool samePcs(Frames one, Frames other) { return std::ranges::equal(one, other, {}, &Frame::pc, &Frame::pc); }

// A chain that merely ends does not tell what was read.
bool hasWrongValue(const Judgement& judgement) {
  return std::ranges::any_of(judgement.faults, [](const Fault& fault) {
    return fault.cause == Cause::unwinder &&
           (fault.verdict == Verdict::wrongFrame || fault.verdict == Verdict::wrongRegister);
  });
}

}  // namespace

void MixUpSearch::forecast(const MixUp& mixUp, const Entry& entry, std::size_t limit,
                           std::vector<Frame>& frames) {
  walker_.start(layouts_[entry.layout], entry.sample);
  forecastFrom(walker_, mixUp, limit, frames);
}

void MixUpSearch::hear(std::uint64_t sample, const Entry& entry, const Answer& answer,
                       const Judgement& judgement) {
  if (firstClue_ && suspects_.empty()) return;
  const bool rightPcs = hasRightPcs(judgement.verdict);
  if (firstClue_ || hasWrongValue(judgement)) {
    forecast({}, entry, answer.frames.size(), plain_);
    if (contradicts(plain_, answer.frames)) {
      const std::string function =
          layouts_[entry.layout].placeOf(entry.sample.registers[recording_.arch().pc]).function;
      if (!firstClue_) {
        firstClue_ = function;
        findSuspects(entry, answer.frames);
      }
      // To misread one rule can look the same, as when SP is taken for the CFA in longjmp.
      hasSecondClue_ = hasSecondClue_ || function != *firstClue_;
    }
    ruleOut(entry, answer.frames, rightPcs);
  } else if (rightPcs) {
    wasRight_.resize(sample);
    wasRight_.push_back(true);
  }
}

// The registers of the sample on which the PCs up to `frame` depend.
std::vector<DwarfReg> MixUpSearch::registersBehind(const Entry& entry, std::size_t frame) {
  std::vector<DwarfReg> found;
  for (const RegisterInfo& info : recording_.arch().registers) {
    walker_.start(layouts_[entry.layout], entry.sample);
    walker_.frame()[info.dwarf] = cfi::Value::lostTo(Cause::sample);
    forecastFrom(walker_, {}, frame + 1, mixed_);
    if (mixed_.size() <= frame) found.push_back(info.dwarf);
  }
  return found;
}

void MixUpSearch::findSuspects(const Entry& entry, Frames answer) {
  const Arch& arch = recording_.arch();
  const std::size_t frame = agreement(plain_, answer);
  const bool isPc = plain_[frame].pc != answer[frame].pc;
  const std::vector<DwarfReg> behind = isPc ? registersBehind(entry, frame) : std::vector<DwarfReg>();
  const auto matters = [&](DwarfReg reg) { return !isPc || std::ranges::count(behind, reg) != 0; };
  const auto reproduces = [&](const MixUp& mixUp, std::size_t frames) {
    forecast(mixUp, entry, frames, mixed_);
    return agreement(mixed_, answer) == frames;
  };

  for (const MixUp::Kind kind : {MixUp::Kind::oneWay, MixUp::Kind::bothWays, MixUp::Kind::bothWaysAndBack}) {
    for (const RegisterInfo& meant : arch.registers) {
      if (!matters(meant.dwarf)) continue;
      for (const RegisterInfo& read : arch.registers) {
        const MixUp mixUp{kind, meant.dwarf, read.dwarf};
        const bool isRepeat = kind != MixUp::Kind::oneWay && read.dwarf < meant.dwarf && matters(read.dwarf);
        if (&read != &meant && !isRepeat && reproduces(mixUp, 1) && reproduces(mixUp, frame + 1))
          suspects_.push_back(mixUp);
      }
    }
  }
}

void MixUpSearch::ruleOut(const Entry& entry, Frames answer, bool rightPcs) {
  std::erase_if(suspects_, [&](const MixUp& mixUp) {
    forecast(mixUp, entry, answer.size(), mixed_);
    return contradicts(mixed_, answer) || (rightPcs && mixed_.size() < plain_.size());
  });
}

void MixUpSearch::ruleOutByEarlierSamples() {
  EntryReader reader(recording_);
  for (const bool wasRight : wasRight_) {
    const Entry& entry = *reader.next();
    if (!wasRight) continue;
    const std::size_t limit = frameLimitFor(entry.truth);
    forecast({}, entry, limit, plain_);
    std::erase_if(suspects_, [&](const MixUp& mixUp) {
      forecast(mixUp, entry, limit, mixed_);
      return !samePcs(mixed_, plain_);
    });
  }
}

bool MixUpSearch::changes(const MixUp& mixUp, const Entry& entry, const Site& site) {
  forecast({}, entry, site.frame + 1, plain_);
  forecast(mixUp, entry, site.frame + 1, mixed_);
  if (!samePcs(mixed_, plain_)) return true;
  const Frame& plain = plain_.back();
  const Frame& mixed = mixed_.back();
  return ((differing(plain, mixed) | (plain.known ^ mixed.known)) & site.registers) != 0;
}

void MixUpSearch::conclude(std::vector<Finding>& findings) {
  if (!hasSecondClue_ || suspects_.empty()) return;
  ruleOutByEarlierSamples();
  const auto isRival = [&](const MixUp& other) { return !other.concernsSameRegisters(suspects_.front()); };
  if (suspects_.empty() || std::ranges::any_of(suspects_, isRival)) return;
  const MixUp& culprit = suspects_.front();

  std::multimap<std::uint64_t, std::pair<Finding*, Site>> bySample;
  for (Finding& finding : findings) {
    const Verdict verdict = finding.id.verdict;
    if (finding.id.cause != Cause::unwinder || neverAnswered(verdict) || verdict == Verdict::orderDependent)
      continue;
    finding.mixUp = culprit.describe(recording_.arch());
    for (const auto& failure : finding.failures)
      failure.second.forEach([&](std::uint64_t sample) {
        bySample.insert({sample, {&finding, failure.first}});
      });
  }
  EntryReader reader(recording_);
  const Entry* entry = nullptr;
  std::uint64_t entriesRead = 0;
  for (const auto& [sample, failure] : bySample) {
    for (; entriesRead <= sample; ++entriesRead) entry = reader.next();
    if (!changes(culprit, *entry, failure.second)) failure.first->mixUp.clear();
  }
}

}  // namespace unwindcheck
