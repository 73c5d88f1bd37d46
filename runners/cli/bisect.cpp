#include <CLI/CLI.hpp>

#include "bisect/bisection.hpp"
#include "cli/selection_options.hpp"
#include "cli/subcommands.hpp"

namespace unwindcheck {
namespace {

struct BisectOptions {
  BisectRequest request;
  std::string source;
  SelectionOptions selection;
  std::optional<std::string> finding;
};

ExitCode runBisect(const BisectOptions& options) {
  BisectRequest request = options.request;
  request.source = options.source;
  request.filter = options.selection.filter();
  request.engine = options.selection.engine();
  if (options.finding) request.finding = FindingId::parse(*options.finding);
  const BisectResult result = bisect(request);
  fmt::print("{}", result.report);
  return result.namesOneCommit ? ExitCode::nothingNew : ExitCode::newFinding;
}

}  // namespace

void addBisect(CLI::App& app, ExitCode& exitCode) {
  const auto options = std::make_shared<BisectOptions>();
  BisectRequest& request = options->request;
  CLI::App* command = app.add_subcommand("bisect", "Find the commit that broke or fixed an unwinder");
  command->footer(
      "Examples:\n"
      "  unwindcheck bisect --source ~/libunwind --good v1.6.2 --bad HEAD\n"
      "  unwindcheck bisect --source . --good v2 --bad HEAD --build-command make --backend-command "
      "./adapter");
  options->selection.addTo(*command);
  addValue(*command, "--source", options->source, "DIR", "The unwinder's git repository, which is only read")
      ->required();
  addValue(*command, "--good", request.good, "REV", "One end, older or newer")->required();
  addValue(*command, "--bad", request.bad, "REV", "The other end, whose faults are followed first")
      ->required();
  addValue(*command, "--backend", request.recipe.backend, "NAME",
           "Such as libunwind-local; by default, the tree tells");
  addValue(*command, "--backend-command", request.recipe.backendCommand, "CMD",
           "A backend of your own, run in the checkout with no shell")
      ->excludes("--backend");
  addValue(*command, "--build-command", request.recipe.buildCommand, "CMD",
           "Builds it, run in the checkout by sh")
      ->needs("--backend-command");
  addValue(*command, "--finding", options->finding, "ID",
           "The difference to follow; its case and function may hold *");
  command->callback([options, &exitCode] { exitCode = runBisect(*options); });
}

}  // namespace unwindcheck
