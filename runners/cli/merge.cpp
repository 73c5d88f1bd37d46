#include <CLI/CLI.hpp>

#include "cli/reporting.hpp"
#include "judge/shards.hpp"
#include "report/json_reader.hpp"

namespace unwindcheck {
namespace {

struct MergeOptions {
  std::vector<std::string> shards;
  bool strict = false;
  ReportFiles reports;
};

ExitCode merge(const MergeOptions& options) {
  options.reports.requireUsable(options.shards);
  TerminalOptions terminal{wantsColour(STDOUT_FILENO), options.strict};
  std::vector<ShardReport> shards;
  for (const std::string& path : options.shards) {
    const Results& shard = shards.emplace_back(path, readJsonReport(path)).results;
    terminal.strict = terminal.strict || (shard.shard && shard.shard->strict);
  }
  const Results results = mergeShards(std::move(shards));
  for (const BackendIdentity& backend : results.withoutBaseline) {
    terminal.notes.push_back(fmt::format(
        "{} {} has no baseline. To adopt today's state, check with --update-baseline and no --shard.",
        backend.name, backend.version));
  }
  return publish(results, options.reports, terminal);
}

}  // namespace

void addMerge(CLI::App& app, ExitCode& exitCode) {
  const auto options = std::make_shared<MergeOptions>();
  CLI::App* command = app.add_subcommand("merge", "Join the reports of all shards of one check");
  command->add_option("REPORT", options->shards, "What each `check --shard I/N --json REPORT` wrote")
      ->required();
  command->add_flag("--strict", options->strict,
                    "Fail when a known finding went away, even if the shards did not");
  addReportOptions(*command, options->reports);
  command->footer("Example:\n  unwindcheck merge shard-*.json --json report.json --html report.html");
  command->callback([options, &exitCode] { exitCode = merge(*options); });
}

}  // namespace unwindcheck
