// What a check found: the model behind every report.
#pragma once

#include <numeric>
#include <optional>
#include <set>

#include "backends/identity.hpp"
#include "judge/failures.hpp"
#include "judge/finding_id.hpp"
#include "support/files.hpp"

namespace unwindcheck {

enum class Origin {
  // In golden/recordings: the same bytes on every machine.
  committed,
  // Made by the build, with the machine's libc.
  built,
  // A user's.
  own,
};

struct VerdictCounts {
  std::array<std::uint64_t, kVerdictNames.size()> counts{};

  std::uint64_t& operator[](Verdict verdict) { return counts[static_cast<std::size_t>(verdict)]; }
  std::uint64_t operator[](Verdict verdict) const { return counts[static_cast<std::size_t>(verdict)]; }
  std::uint64_t total() const { return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}); }
  std::uint64_t pcsRight() const {
    return (*this)[Verdict::exact] + (*this)[Verdict::orderDependent] + (*this)[Verdict::missingRegister] +
           (*this)[Verdict::wrongRegister];
  }
  void add(const VerdictCounts& other) {
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  }
};

enum class Status { unlisted, known, fixed };

struct Finding {
  FindingId id;
  std::uint64_t samples = 0;
  // Of all its samples together.
  RegisterSet registers = 0;
  // All of them if the run is pinned; else the first few.
  Failures failures;
  // What the backend said about the first sample.
  std::string detail;
  // "read x7 where sp was meant", if the answers prove that.
  std::string mixUp;

  // The rest comes from the baseline.
  Status status = Status::unlisted;
  std::string reason;
  // What a listed finding has gained and lost, in the baseline's notation.
  std::string worse;
  std::string better;

  bool isNew() const { return status == Status::unlisted; }
  // The baseline lists failures that no longer happen.
  bool isStale() const { return status == Status::fixed || !better.empty(); }
};

// One backend on one recording.
struct Run {
  BackendIdentity backend;
  std::string host;
  // It ran there only because --host said so.
  bool isUnusualHost = false;
  const Arch* arch = nullptr;
  std::string caseName;
  std::string view{kExactView};
  Path recording;
  Origin origin = Origin::own;
  // Whether the findings list every failing sample, so that a baseline can pin them.
  bool pinned = false;

  VerdictCounts verdicts;
  // Checked samples that have more than one right chain.
  std::uint64_t betweenChains = 0;
  // Samples that the backend was never asked about, because it hung too often.
  std::uint64_t notChecked = 0;
  // Samples that a slow backend was spared.
  std::uint64_t outsideSubset = 0;
  // Samples to which the backend gave this answer on no other host of the check.
  SampleSet hostDependent;
  // By id.
  std::vector<Finding> findings;

  std::string_view hostInIds() const { return isUnusualHost ? host : std::string_view(); }
  // "libdw", or "libdw@i686".
  std::string label() const { return withHost(backend.name, hostInIds()); }
  // What no two runs of a check share, in the order of reports.
  auto key() const { return std::tie(backend.name, isUnusualHost, host, arch->name, caseName); }
};

// A backend that does not claim to take the samples of an architecture on some host.
struct UnsupportedPair {
  std::string backend;
  std::string host;
  std::string arch;
  std::string reason;

  auto operator<=>(const UnsupportedPair&) const = default;
};

// A case of the system tier that the kernel cannot run.
struct CaseNotRun {
  std::string arch;
  std::string caseName;
  std::string reason;

  auto operator<=>(const CaseNotRun&) const = default;
};

// Part `index` of `count`, from 1.
struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;
};

// A pattern that spans cases has gone away if some shard suspects so and none needs it.
struct PatternVotes {
  std::vector<Finding> suspected;
  // Ids.
  std::set<std::string> needed;
};

// What a merge must know of a shard beyond its runs.
struct ShardNotes {
  Shard shard;
  // What all shards of one check share, by the word for it: "baseline", "corpus" and so on.
  std::map<std::string, std::string> setup;
  bool strict = false;
  PatternVotes patterns;
};

struct Results {
  // By backend, host, architecture and case.
  std::vector<Run> runs;
  // Entries of the baseline that no finding matches any more, by id.
  std::vector<Finding> fixed;
  // Backends that had no baseline.
  std::vector<BackendIdentity> withoutBaseline;
  std::set<UnsupportedPair> unsupported;
  std::set<CaseNotRun> notRun;
  // Set if these are the results of one shard.
  std::optional<ShardNotes> shard;
  // Each recording's annotated code, packed for the HTML page, by "ARCH:CASE". Empty unless asked for.
  std::map<std::string, std::string> listings;

  // Sorts the lists, and leaves each fixed finding and each backend once.
  void putInOrder();
};

}  // namespace unwindcheck
