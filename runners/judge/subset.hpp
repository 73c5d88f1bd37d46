// The samples that a slow backend gets. The choice depends on the recording alone.
#pragma once

#include <unordered_set>

#include "cfi/walker.hpp"
#include "judge/question.hpp"
#include "judge/results.hpp"

namespace unwindcheck {

// Whether the run's recording is one of our cases whose source is assembly.
bool isWrittenInAssembly(const Run& run);

class Subset {
 public:
  // With `handWritten`, every instruction of the recording counts as such.
  Subset(const Arch& arch, std::span<const Layout> layouts, bool handWritten);

  // Whether the sample is the first to need some row, or the first at a hand-written instruction. Ask in
  // recorded order.
  bool keeps(Question& question);

 private:
  const Arch& arch_;
  std::span<const Layout> layouts_;
  bool handWritten_;
  cfi::Walker walker_;
  // Both by layout.
  std::vector<std::unordered_set<Address>> instructions_;
  std::vector<std::unordered_set<Address>> returnAddresses_;
  // As text, for frame 0 and for callers: many functions have the same rows.
  std::unordered_set<std::string> innermostRows_;
  std::unordered_set<std::string> callerRows_;
};

}  // namespace unwindcheck
