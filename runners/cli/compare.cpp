#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "report/comparison.hpp"
#include "report/json_reader.hpp"
#include "support/error.hpp"
#include "support/suggestion.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kChangesShown = 10;

struct CompareOptions {
  std::string before;
  std::string after;
  std::vector<std::string> backends;
  bool all = false;
};

void keepBackend(const std::string& name, const std::string& path, Results& results) {
  std::set<std::string> names;
  for (const Run& run : results.runs) names.insert(run.backend.name);
  if (!names.contains(name))
    throw Error("{} has no backend '{}'{}; choose from {}", path, name, didYouMean(name, names),
                fmt::join(names, ", "));
  std::erase_if(results.runs, [&](const Run& run) { return run.backend.name != name; });
}

ExitCode compareReports(const CompareOptions& options) {
  if (options.backends.size() > 2) throw Error("give --backend once for both reports, or once for each");
  Results before = readJsonReport(options.before);
  Results after = readJsonReport(options.after);
  if (!options.backends.empty()) {
    keepBackend(options.backends.front(), options.before, before);
    keepBackend(options.backends.back(), options.after, after);
  }
  const ReportComparison comparison = compare(before, after);
  fmt::print("{}", comparisonText(comparison, options.all ? SIZE_MAX : kChangesShown));
  if (comparison.hasRegression()) return ExitCode::newFinding;
  return comparison.isIncomplete() ? ExitCode::couldNotCheck : ExitCode::nothingNew;
}

}  // namespace

void addCompare(CLI::App& app, ExitCode& exitCode) {
  const auto options = std::make_shared<CompareOptions>();
  CLI::App* command = app.add_subcommand("compare", "Tell what broke and what was fixed between two reports");
  command->footer(
      "Examples:\n"
      "  unwindcheck compare old.json new.json\n"
      "  unwindcheck compare all.json all.json --backend libunwind --backend libdw");
  command->add_option("BEFORE", options->before, "A report of `check --json`")->required();
  command->add_option("AFTER", options->after, "Another; the exit status is 1 if it does worse anywhere")
      ->required();
  command->add_option("--backend", options->backends, "Only this backend; given twice, one for each report")
      ->allow_extra_args(false)
      ->type_name("NAME");
  command->add_flag("--all", options->all, "List every change");
  command->callback([options, &exitCode] { exitCode = compareReports(*options); });
}

}  // namespace unwindcheck
