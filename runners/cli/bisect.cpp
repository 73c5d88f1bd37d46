#include <CLI/CLI.hpp>
#include <cmath>
#include <thread>

#include "bisect/bisection.hpp"
#include "cli/subcommands.hpp"

namespace unwindcheck {
namespace {

struct BisectOptions {
  BisectRequest request;
  std::string source;
  std::vector<std::string> recordings;
  std::string tier = "quick";
  std::optional<std::string> finding;
  unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
  double timeout = std::chrono::duration<double>(BackendOptions().timeout).count();
};

ExitCode runBisect(const BisectOptions& options) {
  if (std::isnan(options.timeout)) throw Error("--timeout takes a number of seconds");
  BisectRequest request = options.request;
  request.source = options.source;
  request.filter.paths.assign(options.recordings.begin(), options.recordings.end());
  request.filter.tier = options.tier == "full" ? Tier::full : Tier::quick;
  if (options.finding) request.finding = FindingId::parse(*options.finding);
  request.engine.jobs = options.jobs;
  request.engine.backend.timeout =
      std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(options.timeout));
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
  // One value each time, so that a RECORDING may follow.
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return command->add_option(name, value, help)->allow_extra_args(false)->type_name(type);
  };
  CLI::Option* recordings = command->add_option("RECORDING", options->recordings,
                                                "Files or folders; by default, the shipped corpus");
  add("--source", options->source, "DIR", "The unwinder's git repository, which is only read")->required();
  add("--good", request.good, "REV", "One end, older or newer")->required();
  add("--bad", request.bad, "REV", "The other end, whose faults are followed first")->required();
  add("--backend", request.recipe.backend, "NAME", "libunwind or libdw; by default, the tree tells");
  add("--backend-command", request.recipe.backendCommand, "CMD",
      "A backend of your own, run in the checkout with no shell")
      ->excludes("--backend");
  add("--build-command", request.recipe.buildCommand, "CMD", "Builds it, run in the checkout by sh")
      ->needs("--backend-command");
  add("--finding", options->finding, "ID", "The difference to follow; its case and function may hold *");
  add("--arch", request.filter.archs, "ARCH", "Only recordings of this architecture");
  add("--case", request.filter.caseGlobs, "GLOB", "Only these cases, such as 'signal/*'");
  command->add_option("--tier", options->tier, "How much of the shipped corpus")
      ->check(CLI::IsMember({"quick", "full"}))
      ->capture_default_str()
      ->excludes(recordings);
  command->add_flag("--every-order", request.engine.everyOrder,
                    "Also ask cold and shuffled, as is done for the committed recordings");
  add("-j,--jobs", options->jobs, "N", "Recordings to check at once; by default, one for each processor")
      ->check(CLI::Range(1, 1024).description(""));
  add("--timeout", options->timeout, "SECONDS", "How long a backend may take over one sample")
      ->check(CLI::Range(0.001, 86400.0).description(""))
      ->capture_default_str();
  command->callback([options, &exitCode] { exitCode = runBisect(*options); });
}

}  // namespace unwindcheck
