// What went wrong on one sample, as text for a terminal or a bug report.
#pragma once

#include "explain/investigation.hpp"

namespace unwindcheck {

// `finding`, if given, chooses among the sample's faults; else the worst is explained.
std::string explanationText(const Subject& subject, const Investigation& investigation,
                            const std::optional<FindingId>& finding);

// Runs the backend on the recording up to that sample, and explains its answer.
std::string explainSample(const BackendSpec& backend, const Path& recording, std::uint64_t sample,
                          const std::optional<FindingId>& finding = std::nullopt,
                          BackendOptions options = {});

}  // namespace unwindcheck
