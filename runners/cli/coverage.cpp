#include "cfi/coverage.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/subcommands.hpp"
#include "judge/selection.hpp"

namespace unwindcheck {
namespace {

struct CoverageOptions {
  RecordingFilter filter;
  std::optional<Path> json;
};

// By the architecture's name.
using Coverages = std::map<std::string_view, Coverage>;

struct Group {
  std::string_view name;
  std::size_t size = 0;
  std::vector<std::string_view> notCovered;
};

Coverages measure(const RecordingFilter& filter) {
  std::vector<SelectedRecording> recordings = selectRecordings(filter);
  // A small recording is quicker to search, and its witnesses are easier to read.
  std::ranges::reverse(recordings);
  Coverages coverages;
  for (const SelectedRecording& selected : recordings)
    coverages.try_emplace(selected.arch->name, *selected.arch).first->second.add(Recording(selected.path));
  return coverages;
}

std::vector<Group> groupsOf(const Coverage& coverage) {
  std::vector<Group> groups;
  for (const Coverage::Item& item : coverage.items()) {
    if (groups.empty() || groups.back().name != item.group) groups.push_back({.name = item.group});
    ++groups.back().size;
    if (!item.witness) groups.back().notCovered.push_back(item.name);
  }
  return groups;
}

void printCounts(const Coverages& coverages) {
  std::vector<std::string> lines{fmt::format("{:<18}", "Load-bearing")};
  for (const Group& group : groupsOf(coverages.begin()->second))
    lines.push_back(fmt::format("{:<18}", group.name));
  for (const auto& [arch, coverage] : coverages) {
    auto line = lines.begin();
    *line += fmt::format("{:>12}", arch);
    for (const Group& group : groupsOf(coverage))
      *++line +=
          fmt::format("{:>12}", fmt::format("{}/{}", group.size - group.notCovered.size(), group.size));
  }
  fmt::print("{}\n\n", fmt::join(lines, "\n"));
}

void printGaps(const Coverages& coverages) {
  std::vector<std::string> lines;
  for (const auto& [arch, coverage] : coverages) {
    for (const Group& group : groupsOf(coverage)) {
      if (group.notCovered.empty()) continue;
      const bool all = group.notCovered.size() == group.size;
      lines.push_back(fmt::format("  {} {}: {}", arch, group.name,
                                  all ? "all" : fmt::to_string(fmt::join(group.notCovered, " "))));
    }
  }
  if (lines.empty()) {
    fmt::print("Everything is covered.\n");
  } else {
    fmt::print("Not covered:\n{}\n", fmt::join(lines, "\n"));
  }
}

std::string jsonOf(const Coverages& coverages) {
  using Json = nlohmann::ordered_json;
  Json features = Json::array();
  for (const auto& [arch, coverage] : coverages) {
    for (const Coverage::Item& item : coverage.items()) {
      Json witness;
      if (item.witness) witness = {{"case", item.witness->caseName}, {"sample", item.witness->sample}};
      features.push_back({{"arch", arch}, {"group", item.group}, {"name", item.name}, {"witness", witness}});
    }
  }
  const Json report{{"schema", 1}, {"features", features}};
  return report.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void reportCoverage(const CoverageOptions& options) {
  if (options.json) requireWritable(*options.json);
  const Coverages coverages = measure(options.filter);
  if (options.json) writeFileAtomically(*options.json, asBytes(jsonOf(coverages)));
  printCounts(coverages);
  printGaps(coverages);
}

}  // namespace

void addCoverage(CLI::App& app) {
  const auto options = std::make_shared<CoverageOptions>();
  CLI::App* command =
      app.add_subcommand("coverage", "Tell which parts of call frame information the recordings depend on");
  command->footer("Example:\n  unwindcheck coverage --arch aarch64 --json coverage.json");
  command->add_option("RECORDING", options->filter.paths, "Files or folders, instead of the shipped corpus");
  command->add_option("--arch", options->filter.archs, "Only this architecture; may be repeated")
      ->allow_extra_args(false)
      ->type_name("ARCH");
  command->add_option("--json", options->json, "Write every feature, with the sample that depends on it")
      ->type_name("FILE");
  command->callback([options] { reportCoverage(*options); });
}

}  // namespace unwindcheck
