// Splits one check among machines, and puts the results together again.
#pragma once

#include "judge/replay.hpp"

namespace unwindcheck {

// "2/4"
Shard parseShard(std::string_view text);

// The recordings of `shard`, in the order of `all`. Every machine that has the same cases gets the same
// split.
std::vector<SelectedRecording> recordingsOf(Shard shard, std::span<const SelectedRecording> all);

// For ShardNotes::setup. `recordings` are those of all shards.
std::map<std::string, std::string> describeSetup(std::span<const SelectedRecording> recordings,
                                                 std::span<const Contestant> contestants,
                                                 std::string_view baselines, std::string_view options);

struct ShardReport {
  Path path;
  Results results;
};

// What the check would have found unsharded. Throws unless these are all shards of one check, each once.
Results mergeShards(std::vector<ShardReport> reports);

}  // namespace unwindcheck
