#include <sched.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "cli/reporting.hpp"
#include "judge/baseline_store.hpp"
#include "judge/engine.hpp"
#include "judge/shards.hpp"
#include "judge/shell_words.hpp"
#include "report/listings.hpp"
#include "report/progress.hpp"
#include "report/terminal_report.hpp"
#include "source/source_backend.hpp"
#include "support/error.hpp"

namespace unwindcheck {
namespace {

unsigned usableProcessors() {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

struct CheckOptions {
  std::vector<std::string> recordings;
  std::vector<std::string> backends;
  std::optional<std::string> backendCommand;
  std::optional<std::string> source;
  std::vector<std::string> archs;
  std::vector<std::string> cases;
  std::string tier = "quick";
  std::optional<std::string> baseline;
  bool updateBaseline = false;
  std::string reason;
  bool strict = false;
  bool everyOrder = false;
  std::optional<std::string> shard;
  ReportFiles reports;
  unsigned jobs = usableProcessors();
  double timeout = std::chrono::duration<double>(BackendOptions().timeout).count();
};

bool isOwn(const SelectedRecording& recording) { return recording.origin == Origin::own; }

// The command that writes today's findings to a baseline.
std::string adoptionNote(const CheckOptions& options, const BackendIdentity& backend, bool ownRecordings) {
  std::vector<std::string> words{"unwindcheck", "check"};
  words.insert(words.end(), options.recordings.begin(), options.recordings.end());
  const bool isCommand = options.backendCommand && std::ranges::count(options.backends, backend.name) == 0;
  if (isCommand) {
    words.insert(words.end(), {"--backend-command", *options.backendCommand});
  } else {
    words.insert(words.end(), {"--backend", backend.name});
  }
  if (options.source) words.insert(words.end(), {"--source", *options.source});
  for (const std::string& arch : options.archs) words.insert(words.end(), {"--arch", arch});
  if (options.tier != "quick") words.insert(words.end(), {"--tier", options.tier});
  if (isCommand || options.source || ownRecordings)
    words.insert(words.end(), {"--baseline", "baseline.toml"});
  words.emplace_back("--update-baseline");
  return fmt::format("{} {} has no baseline. To adopt today's state: {}", backend.name, backend.version,
                     joinShellWords(words));
}

void requireUsableOutputs(const CheckOptions& options) {
  if (options.baseline == "") throw Error("a file name is empty; name a file");
  std::vector<std::string> inputs = options.recordings;
  if (options.baseline) inputs.push_back(*options.baseline);
  options.reports.requireUsable(inputs);
}

// Leaves to the engine and the scope only what the shard is to judge.
void narrow(ShardNotes& notes, std::span<const SelectedRecording> recordings, Engine& engine, Scope& scope) {
  const std::vector<SelectedRecording> taken = recordingsOf(notes.shard, recordings);
  for (const SelectedRecording& recording : recordings)
    scope.elsewhere.emplace(recording.arch, escapeName(recording.caseName));
  for (const SelectedRecording& recording : taken)
    scope.elsewhere.erase({recording.arch, escapeName(recording.caseName)});
  scope.votes = &notes.patterns;
  engine.narrowTo(taken);
}

ExitCode check(const CheckOptions& options) {
  if (std::isnan(options.timeout)) throw Error("--timeout takes a number of seconds");
  requireUsableOutputs(options);
  std::optional<ShardNotes> shard;
  if (options.shard) shard = {.shard = parseShard(*options.shard), .strict = options.strict};
  BaselineStore baselines(options.baseline, shippedBaselineFolder(), options.updateBaseline);
  const RecordingFilter filter{{options.recordings.begin(), options.recordings.end()},
                               options.tier == "full" ? Tier::full : Tier::quick,
                               options.archs,
                               options.cases};
  const std::vector<SelectedRecording> recordings = selectRecordings(filter);
  const bool ownRecordings = std::ranges::any_of(recordings, isOwn);
  if (ownRecordings && options.updateBaseline && !options.baseline)
    throw Error("the shipped baselines are for the shipped recordings; add --baseline FILE for your own");

  const auto timeout =
      std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(options.timeout));
  const std::vector<BackendSource> backends =
      options.source ? std::vector{buildBackend(*options.source, options.backends, recordings)}
                     : selectBackends(options.backends, options.backendCommand);
  Listings listings;
  Engine engine(recordings, backends,
                {options.jobs,
                 {timeout},
                 options.baseline.has_value(),
                 options.everyOrder,
                 options.reports.html ? listings.collector() : nullptr});
  for (const Contestant& contestant : engine.contestants()) baselines.prepare(contestant.run);
  Scope scope{filter.takesEveryCase(), [](const Run& run) { return functionsThatRan(run.recording); }};
  if (shard) {
    shard->setup = describeSetup(recordings, engine.contestants(), baselines.contents(),
                                 fmt::format("{}, {}", scope.everyCase ? "every case" : "chosen cases",
                                             options.everyOrder ? "--every-order" : "usual orders"));
    narrow(*shard, recordings, engine, scope);
  }
  std::vector<Run> runs = [&] {
    ProgressMeter meter;
    return engine.run([&](std::uint64_t done, std::uint64_t total) { meter.show(done, total); });
  }();

  TerminalOptions terminal{wantsColour(STDOUT_FILENO), options.strict};
  if (options.updateBaseline) {
    for (const Path& path : baselines.update(runs, scope, options.reason))
      terminal.notes.push_back("Wrote " + path.string());
    if (terminal.notes.empty()) terminal.notes.emplace_back("The baseline was up to date.");
  }
  Results results = baselines.gate(std::move(runs), scope);
  for (const BackendIdentity& backend : results.withoutBaseline)
    terminal.notes.push_back(adoptionNote(options, backend, ownRecordings));

  if (shard)
    terminal.notes.push_back(fmt::format("This is shard {}/{}; `unwindcheck merge` gives the whole result.",
                                         shard->shard.index, shard->shard.count));
  results.shard = std::move(shard);
  results.listings = listings.take();
  return publish(results, options.reports, terminal);
}

}  // namespace

void addCheck(CLI::App& app, ExitCode& exitCode) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App* command = app.add_subcommand("check", "Hold unwinders to the golden chains of recordings");
  // One value each time, so that a RECORDING may follow.
  const auto addRepeated = [&](const char* name, std::vector<std::string>& values, const char* type,
                               const char* help) {
    command->add_option(name, values, help)->allow_extra_args(false)->type_name(type);
  };
  CLI::Option* recordings = command->add_option("RECORDING", options->recordings,
                                                "Files or folders; by default, the shipped corpus");
  addRepeated("--backend", options->backends, "NAME", "A built-in backend; by default, all");
  command->add_option("--backend-command", options->backendCommand, "A backend of your own; no shell runs it")
      ->type_name("CMD");
  command
      ->add_option("--source", options->source,
                   "Build and check this tree or tarball of libunwind or elfutils")
      ->type_name("DIR")
      ->excludes("--backend-command");
  addRepeated("--arch", options->archs, "ARCH", "Only recordings of this architecture");
  addRepeated("--case", options->cases, "GLOB", "Only these cases, such as 'signal/*'");
  command->add_option("--tier", options->tier, "How much of the shipped corpus")
      ->check(CLI::IsMember({"quick", "full"}))
      ->capture_default_str()
      ->excludes(recordings);
  command->add_option("--baseline", options->baseline, "Known findings, instead of the shipped ones")
      ->type_name("FILE");
  CLI::Option* update = command->add_flag("--update-baseline", options->updateBaseline,
                                          "Make the baseline fit what this run finds");
  command->add_option("--reason", options->reason, "The reason for the findings that the update adds")
      ->needs(update);
  command->add_flag("--strict", options->strict, "Fail when a known finding went away, too");
  command->add_flag("--every-order", options->everyOrder,
                    "Also ask cold and shuffled, as is done for the committed recordings");
  addReportOptions(*command, options->reports);
  command->add_option("--shard", options->shard, "Check only part I of N; `merge` joins the JSON reports")
      ->type_name("I/N")
      ->excludes(update);
  command
      ->add_option("-j,--jobs", options->jobs,
                   "Recordings to check at once; by default, one for each processor")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  command->add_option("--timeout", options->timeout, "How long a backend may take over one sample")
      ->check(CLI::Range(0.001, 86400.0).description(""))
      ->capture_default_str()
      ->type_name("SECONDS");
  command->footer(
      "Examples:\n"
      "  unwindcheck check --backend libdw --arch arm64 --case 'signal/*'\n"
      "  unwindcheck check --source ~/libunwind --html report.html\n"
      "  unwindcheck check --shard 1/4 --json shard-1.json");
  command->callback([options, &exitCode] { exitCode = check(*options); });
}

}  // namespace unwindcheck
