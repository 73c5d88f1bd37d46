// The same unwinder must give the same answer whatever architecture it runs as.
#pragma once

#include "backends/client.hpp"
#include "judge/results.hpp"

namespace unwindcheck {

// What one backend answered, on one host, to the samples of a recording.
class AnswerDigests {
 public:
  void add(std::uint64_t sample, const Answer& answer);
  // Empty for a sample that it was not asked about.
  std::optional<std::uint32_t> of(std::uint64_t sample) const;
  std::uint64_t size() const { return digests_.size(); }

 private:
  std::vector<std::uint32_t> digests_;
};

// Sets Run::hostDependent. Each run has its digests at the same index.
void compareHosts(std::span<Run> runs, std::span<const AnswerDigests> digests);

}  // namespace unwindcheck
