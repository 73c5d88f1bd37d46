#include "judge/shards.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// In samples. The length of a recording that the build made depends on the machine's libc and on timing, and
// any rounding of it has an edge that two machines can fall either side of. So all count as typical.
constexpr std::uint64_t kTypicalBuiltRecording = 12'000;
constexpr std::uint64_t kCostOfStarting = 500;

std::uint64_t costOf(const SelectedRecording& recording) {
  if (recording.origin == Origin::built) return kTypicalBuiltRecording;
  // A committed recording is also asked shuffled, by a second process.
  return (recording.samples + kCostOfStarting) * (recording.origin == Origin::committed ? 2 : 1);
}

std::string digestOf(ByteView bytes) { return fmt::format("{:016x}", XXH64(bytes.data(), bytes.size(), 0)); }

std::string digestOf(const std::set<std::string>& lines) {
  return digestOf(asBytes(fmt::to_string(fmt::join(lines, "\n"))));
}

void requireSameCheck(const ShardReport& one, const ShardReport& other) {
  const auto require = [&](std::string_view what, const std::string& first, const std::string& second) {
    if (first == second) return;
    throw Error("{} and {} differ in their {} ({} against {}); run all shards alike, from the same commit",
                one.path.string(), other.path.string(), what, first, second);
  };
  const ShardNotes& first = *one.results.shard;
  const ShardNotes& second = *other.results.shard;
  require("number of shards", std::to_string(first.shard.count), std::to_string(second.shard.count));
  require("--strict", first.strict ? "on" : "off", second.strict ? "on" : "off");
  const auto valueOf = [](const ShardNotes& notes, const char* key) {
    return notes.setup.contains(key) ? notes.setup.at(key) : "none";
  };
  // Causes before their effects: another version has another baseline, and another selection another corpus.
  for (const char* key : {"host", "backends", "selection", "corpus", "baseline", "options"})
    require(key, valueOf(first, key), valueOf(second, key));
}

void requireEachShardOnce(std::span<const ShardReport> reports) {
  std::map<std::uint32_t, const Path*> seen;
  for (const ShardReport& report : reports) {
    if (!report.results.shard)
      throw Error("{} is not the report of a shard; leave it out, or check with --shard I/N",
                  report.path.string());
    requireSameCheck(reports.front(), report);
    const Shard shard = report.results.shard->shard;
    if (const auto [other, isNew] = seen.emplace(shard.index, &report.path); !isNew) {
      throw Error("{} and {} both hold shard {}/{}; name each shard once", other->second->string(),
                  report.path.string(), shard.index, shard.count);
    }
  }
  const std::uint32_t count = reports.front().results.shard->shard.count;
  if (seen.size() == count) return;
  std::uint32_t missing = 1;
  while (seen.contains(missing)) ++missing;
  const std::size_t others = count - seen.size() - 1;
  throw Error("shard {}/{} is missing{}; run it and add its report", missing, count,
              others == 0 ? "" : fmt::format(", and {} more", others));
}

void requireEachRunOnce(std::span<const Run> sorted) {
  const auto doubled = std::ranges::adjacent_find(sorted, {}, &Run::key);
  if (doubled != sorted.end())
    throw Error("two shards ran {} for {}; run all shards with the same unwindcheck", doubled->caseName,
                doubled->arch->name);
}

}  // namespace

Shard parseShard(std::string_view text) {
  const std::vector<std::string_view> numbers = split(text, '/');
  try {
    const Shard shard{parseNumber(numbers.front()), parseNumber(numbers.back())};
    if (numbers.size() == 2 && shard.index >= 1 && shard.index <= shard.count) return shard;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the message below fits better.
  }
  throw Error("--shard takes I/N, with I from 1 to N, such as 2/4; not '{}'", text);
}

std::vector<SelectedRecording> recordingsOf(Shard shard, std::span<const SelectedRecording> all) {
  // Built ones go round first, by name, so that the architectures of a long case land on different shards.
  // Then the costliest of the rest goes to the shard that has least.
  std::vector<const SelectedRecording*> order;
  for (const SelectedRecording& recording : all) order.push_back(&recording);
  std::ranges::sort(order, {}, [](const SelectedRecording* recording) {
    return std::tuple(recording->origin != Origin::built, ~costOf(*recording),
                      std::string_view(recording->caseName), recording->arch->name);
  });
  std::vector<std::uint64_t> loads(std::min<std::size_t>(shard.count, all.size()));
  std::set<const SelectedRecording*> taken;
  for (const SelectedRecording* recording : order) {
    const auto lightest = std::ranges::min_element(loads);
    *lightest += costOf(*recording);
    if (lightest - loads.begin() + 1 == shard.index) taken.insert(recording);
  }
  std::vector<SelectedRecording> recordings;
  recordings.reserve(taken.size());
  for (const SelectedRecording* recording : taken) recordings.push_back(*recording);
  return recordings;
}

std::map<std::string, std::string> describeSetup(std::span<const SelectedRecording> recordings,
                                                 std::span<const Contestant> contestants,
                                                 std::string_view baselines, std::string_view options) {
  std::set<std::string> cases;
  std::set<std::string> contents;
  for (const SelectedRecording& recording : recordings) {
    const std::string name = fmt::format("{}:{}", recording.arch->name, escapeName(recording.caseName));
    cases.insert(name);
    contents.insert(
        fmt::format("{} {} {}", name, static_cast<int>(recording.origin),
                    recording.origin == Origin::built ? "" : digestOf(MappedFile(recording.path).bytes())));
  }
  std::set<std::string> backends;
  std::set<std::string> hosts;
  for (const Contestant& contestant : contestants) {
    backends.insert(contestant.run.backend.name + ' ' + contestant.run.backend.version);
    hosts.insert(contestant.run.host);
  }
  return {{"host", fmt::to_string(fmt::join(hosts, ", "))},
          {"backends", fmt::to_string(fmt::join(backends, ", "))},
          {"selection", fmt::format("{} cases, {}", cases.size(), digestOf(cases))},
          {"corpus", digestOf(contents)},
          {"baseline", digestOf(asBytes(baselines))},
          {"options", std::string(options)}};
}

Results mergeShards(std::vector<ShardReport> reports) {
  requireEachShardOnce(reports);
  std::set<std::string> needed;
  for (ShardReport& report : reports) needed.merge(report.results.shard->patterns.needed);
  Results merged;
  for (auto& [path, results] : reports) {
    std::ranges::move(results.runs, std::back_inserter(merged.runs));
    std::ranges::move(results.fixed, std::back_inserter(merged.fixed));
    std::ranges::move(results.withoutBaseline, std::back_inserter(merged.withoutBaseline));
    merged.unsupported.merge(results.unsupported);
    merged.notRun.merge(results.notRun);
    merged.listings.merge(results.listings);
    for (Finding& pattern : results.shard->patterns.suspected) {
      if (!needed.contains(pattern.id.text())) merged.fixed.push_back(std::move(pattern));
    }
  }
  if (merged.runs.empty()) throw Error("no shard checked anything; run them again");
  merged.putInOrder();
  requireEachRunOnce(merged.runs);
  return merged;
}

}  // namespace unwindcheck
