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
  request.recipe.kernel = options.selection.kernel;
  if (request.recipe.kernel) {
    if (!request.recipe.buildCommand) throw Error("--kernel needs the --build-command that makes it");
    const std::string inSource = weakly_canonical(absolute(request.source)) / "";
    if (Path(*request.recipe.kernel).is_absolute() &&
        weakly_canonical(Path(*request.recipe.kernel)).native().starts_with(inSource))
      throw Error(
          "revisions are built in a private checkout, not in --source; give --kernel as a relative path");
  } else if (request.recipe.buildCommand && !request.recipe.backendCommand) {
    throw Error("--build-command needs --backend-command, or --kernel for a tree of Linux");
  }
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
      "./adapter\n"
      "  unwindcheck bisect --source ~/linux --good v6.1 --bad HEAD --kernel arch/x86/boot/bzImage \\\n"
      "      --build-command 'cp ~/config .config && make olddefconfig && make -j8 bzImage'");
  options->selection.addTo(*command);
  addValue(*command, "--source", options->source, "DIR", "The unwinder's git repository, which is only read")
      ->required();
  addValue(*command, "--good", request.good, "REV", "One end, older or newer")->required();
  addValue(*command, "--bad", request.bad, "REV", "The other end, whose faults are followed first")
      ->required();
  addValue(*command, "--backend", request.recipe.backend, "NAME",
           "Such as libunwind-local, or kernel-perf with --kernel; by default, the tree tells");
  addValue(*command, "--backend-command", request.recipe.backendCommand, "CMD",
           "A backend of your own, run in the checkout with no shell")
      ->excludes("--backend", "--kernel");
  addValue(*command, "--build-command", request.recipe.buildCommand, "CMD",
           "Builds it, run in the checkout by sh");
  addValue(*command, "--finding", options->finding, "ID",
           "The difference to follow; its case and function may hold *");
  command->callback([options, &exitCode] { exitCode = runBisect(*options); });
}

}  // namespace unwindcheck
