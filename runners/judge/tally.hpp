// Turns the judgements of a recording's samples into counts and findings.
#pragma once

#include <unordered_map>

#include "judge/judge.hpp"
#include "judge/results.hpp"
#include "recording/entry.hpp"
#include "recording/recording_info.hpp"

namespace unwindcheck {

// Numbers the functions of a recording, with one symbol look-up for each address.
class FunctionIndex {
 public:
  explicit FunctionIndex(std::span<const Layout> layouts) : layouts_(layouts), byAddress_(layouts.size()) {}

  // The function in which frame `number` of a golden chain runs.
  std::size_t find(const Arch& arch, const Entry& entry, std::size_t chain, std::size_t number);
  // As ids spell them.
  const std::vector<std::string>& names() const { return names_; }

 private:
  std::span<const Layout> layouts_;
  std::vector<std::unordered_map<Address, std::size_t>> byAddress_;
  std::unordered_map<std::string, std::size_t> byName_;
  std::vector<std::string> names_;
};

class Tally {
 public:
  // `run` says what is checked, and has no result yet.
  Tally(Run run, FunctionIndex& functions, const RecordingInfo& info, std::span<const Layout> layouts)
      : run_(std::move(run)), functions_(functions), info_(info), layouts_(layouts) {}

  void add(std::uint64_t sample, const Entry& entry, const Judgement& judgement, std::string_view detail,
           std::string_view orderDetail);
  const VerdictCounts& verdicts() const { return run_.verdicts; }
  Run finish() &&;

 private:
  struct Group {
    Finding finding;
    std::uint64_t lastSample = 0;
    bool namesSignalFrame = false;
  };

  Run run_;
  FunctionIndex& functions_;
  const RecordingInfo& info_;
  std::span<const Layout> layouts_;
  // By function, verdict and cause.
  std::unordered_map<std::size_t, Group> groups_;
};

}  // namespace unwindcheck
