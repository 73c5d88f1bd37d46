#include "judge/host_comparison.hpp"

#include <boost/container_hash/hash.hpp>

namespace unwindcheck {

void AnswerDigests::add(std::uint64_t sample, const Answer& answer) {
  auto digest = static_cast<std::size_t>(answer.outcome);
  for (const Frame& frame : answer.frames) {
    for (const Word value : {frame.pc, frame.sp, Word{frame.known}}) boost::hash_combine(digest, value);
    boost::hash_combine(digest, frame.saved);
  }
  digests_.resize(sample + 1);
  // 0 stands for no answer.
  digests_[sample] = static_cast<std::uint32_t>(digest) | 1;
}

std::optional<std::uint32_t> AnswerDigests::of(std::uint64_t sample) const {
  if (sample >= digests_.size() || digests_[sample] == 0) return std::nullopt;
  return digests_[sample];
}

void compareHosts(std::span<Run> runs, std::span<const AnswerDigests> digests) {
  for (std::size_t own = 0; own < runs.size(); ++own) {
    std::vector<const AnswerDigests*> others;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (i != own && runs[i].backend.name == runs[own].backend.name) others.push_back(&digests[i]);
    }
    // Between two, there is no odd one out; the usual host is the measure.
    if (others.size() == 1 && !runs[own].isUnusualHost && runs[others[0] - digests.data()].isUnusualHost)
      continue;
    for (std::uint64_t sample = 0; sample < digests[own].size(); ++sample) {
      const std::optional<std::uint32_t> answer = digests[own].of(sample);
      bool compared = false;
      bool shared = false;
      for (const AnswerDigests* other : others) {
        compared = compared || other->of(sample);
        shared = shared || other->of(sample) == answer;
      }
      if (answer && compared && !shared) runs[own].hostDependent.add(sample);
    }
  }
}

}  // namespace unwindcheck
