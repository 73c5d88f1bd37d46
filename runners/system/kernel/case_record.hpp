#pragma once

#include "backends/kernel-replay/answers.hpp"
#include "system/kernel/session.hpp"

namespace unwindcheck::kernel {

// A sample, and what the live kernel made of it.
struct Observation {
  Entry entry;
  Answer bpf;
  // Not every probe is a perf event.
  std::optional<Answer> perf;

  bool isRight(const Arch& arch) const;
};

struct CaseRecord {
  std::string name;
  std::vector<Observation> observations;
  std::uint64_t instructions = 0;
  std::uint64_t returnsChecked = 0;
  std::vector<std::string> leftOut;
};

// `source` names the helper or the event.
Answer answerOf(const RawChain& chain, std::string_view source);
// Those messages that are warnings.
std::vector<std::string> warningsIn(const Harvest& harvest);

// Writes the recording, and beside it each backend's answers. The session must still have the case's setup.
void saveCase(Session& session, CaseRecord record, const Path& folder);

}  // namespace unwindcheck::kernel
