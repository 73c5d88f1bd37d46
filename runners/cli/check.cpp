#include <CLI/CLI.hpp>
#include <algorithm>

#include "backends/library_backend.hpp"
#include "cli/reporting.hpp"
#include "cli/selection_options.hpp"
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

struct CheckOptions {
  SelectionOptions selection;
  std::vector<std::string> backends;
  std::vector<std::string> hosts;
  std::optional<std::string> backendCommand;
  std::vector<std::string> backendLibraries;
  std::optional<std::string> source;
  std::optional<std::string> perf;
  std::optional<std::string> baseline;
  bool updateBaseline = false;
  std::string reason;
  bool strict = false;
  std::optional<std::string> shard;
  ReportFiles reports;
};

bool isOwn(const SelectedRecording& recording) { return recording.origin == Origin::own; }

// The command that writes today's findings to a baseline.
std::string adoptionNote(const CheckOptions& options, const BackendIdentity& backend, bool ownRecordings) {
  std::vector<std::string> words{"unwindcheck", "check"};
  words.insert(words.end(), options.selection.recordings.begin(), options.selection.recordings.end());
  const bool isOwnBackend = (options.backendCommand || !options.backendLibraries.empty()) &&
                            std::ranges::count(options.backends, backend.name) == 0;
  if (options.perf) {
    words.insert(words.end(), {"--perf", *options.perf});
  } else if (isOwnBackend && !options.backendCommand) {
    for (const std::string& library : options.backendLibraries)
      words.insert(words.end(), {"--backend-library", library});
  } else if (isOwnBackend) {
    words.insert(words.end(), {"--backend-command", *options.backendCommand});
  } else {
    words.insert(words.end(), {"--backend", backend.name});
  }
  if (options.source) words.insert(words.end(), {"--source", *options.source});
  for (const std::string& arch : options.selection.archs) words.insert(words.end(), {"--arch", arch});
  for (const std::string& host : options.hosts) words.insert(words.end(), {"--host", host});
  if (options.selection.tier != "quick") words.insert(words.end(), {"--tier", options.selection.tier});
  if (options.selection.kernel) words.insert(words.end(), {"--kernel", *options.selection.kernel});
  if (isOwnBackend || options.perf || options.source || options.selection.kernel || ownRecordings)
    words.insert(words.end(), {"--baseline", "baseline.toml"});
  words.emplace_back("--update-baseline");
  return fmt::format("{} {} has no baseline{}. To adopt today's state: {}", backend.name, backend.version,
                     ownRecordings ? " for your recordings" : "", joinShellWords(words));
}

// None for the tier's. A misspelt one is refused here, before any guest boots.
std::vector<std::string> namesAsked(const CheckOptions& options) {
  std::vector<std::string> names = options.backends;
  if (options.source) return {*options.source};
  for (const std::string& name : names) hostsOf(name, *allArchs()[0]);
  if (options.backendCommand) names.push_back(*options.backendCommand);
  return names;
}

void requireUsableOutputs(const CheckOptions& options) {
  if (options.baseline == "") throw Error("a file name is empty; name a file");
  std::vector<std::string> inputs = options.selection.recordings;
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

std::vector<BackendSource> backendsOf(const CheckOptions& options, Tier tier,
                                      std::span<const SelectedRecording> recordings) {
  if (options.perf) return {perfBackend(*options.perf, options.backends)};
  std::vector<BackendSource> backends;
  if (options.source) {
    for (const std::string& host :
         options.hosts.empty() ? std::set{machineHost()} : selectHosts(options.hosts))
      backends.push_back(buildBackend(*options.source, options.backends, recordings, host));
    return backends;
  }
  if (options.backendLibraries.empty() || !options.backends.empty())
    backends = selectBackends(options.backends, options.backendCommand, tier, selectHosts(options.hosts));
  if (!options.backendLibraries.empty()) backends.push_back(libraryBackend(options.backendLibraries));
  return backends;
}

ExitCode check(const CheckOptions& options) {
  EngineOptions engineOptions = options.selection.engine();
  requireUsableOutputs(options);
  std::optional<ShardNotes> shard;
  if (options.shard) shard = {.shard = parseShard(*options.shard), .strict = options.strict};
  BaselineStore baselines(options.baseline, shippedBaselineFolder(), options.updateBaseline);
  const RecordingFilter filter = options.selection.filter();
  std::set<CaseNotRun> notRun;
  const std::vector<SelectedRecording> recordings = options.selection.select(namesAsked(options), &notRun);
  const bool ownRecordings = std::ranges::any_of(recordings, isOwn);
  if (ownRecordings && options.updateBaseline && !options.baseline)
    throw Error("the shipped baselines are for the shipped recordings; add --baseline FILE for your own");

  const std::vector<BackendSource> backends = backendsOf(options, filter.tier, recordings);
  engineOptions.needsEveryBackend =
      !options.backends.empty() || options.backendCommand || !options.backendLibraries.empty();
  Listings listings;
  engineOptions.pinOwnRecordings = options.baseline.has_value();
  if (options.reports.html) engineOptions.observe = listings.collector();
  Engine engine(recordings, backends, engineOptions);
  for (const Contestant& contestant : engine.contestants()) baselines.prepare(contestant.run);
  Scope scope{filter.takesEveryCase(), [](const Run& run) { return functionsThatRan(run.recording); }};
  if (shard) {
    shard->setup = describeSetup(recordings, engine.contestants(), baselines.contents(),
                                 fmt::format("{}, {}{}", scope.everyCase ? "every case" : "chosen cases",
                                             options.selection.everyOrder ? "--every-order" : "usual orders",
                                             options.selection.everySample ? ", --every-sample" : ""));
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
  results.unsupported = engine.unsupported();
  results.notRun = std::move(notRun);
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
  options->selection.addTo(*command);
  addValue(*command, "--backend", options->backends, "NAME",
           "A built-in backend; by default, those of the tier");
  addValue(*command, "--host", options->hosts, "ARCH",
           "Run the backends as programs of this architecture, or 'all'");
  command->add_option("--backend-command", options->backendCommand, "A backend of your own; no shell runs it")
      ->type_name("CMD");
  command
      ->add_option("--source", options->source,
                   "Build and check this tree or tarball of libunwind, elfutils or Linux")
      ->type_name("DIR")
      ->excludes("--backend-command");
  addValue(*command, "--backend-library", options->backendLibraries, "LIB.so",
           "An in-process unwinder of your own; one for each architecture")
      ->excludes("--backend-command", "--source", "--host");
  command->add_option("--perf", options->perf, "Check this perf binary")
      ->type_name("PATH")
      ->excludes("--backend-command", "--backend-library", "--source", "--host");
  command->add_option("--baseline", options->baseline, "Known findings, instead of the shipped ones")
      ->type_name("FILE");
  CLI::Option* update = command->add_flag("--update-baseline", options->updateBaseline,
                                          "Make the baseline fit what this run finds");
  command->add_option("--reason", options->reason, "The reason for the findings that the update adds")
      ->needs(update);
  command->add_flag("--strict", options->strict, "Fail when a known finding went away, too");
  addReportOptions(*command, options->reports);
  command->add_option("--shard", options->shard, "Check only part I of N; `merge` joins the JSON reports")
      ->type_name("I/N")
      ->excludes(update);
  command->footer(
      "Examples:\n"
      "  unwindcheck check --backend libdw --arch arm64 --case 'signal/*'\n"
      "  unwindcheck check --source ~/libunwind --html report.html\n"
      "  unwindcheck check --kernel linux/arch/x86/boot/bzImage --case 'kernel-entry/*'\n"
      "  unwindcheck check --shard 1/4 --json shard-1.json");
  command->callback([options, &exitCode] { exitCode = check(*options); });
}

}  // namespace unwindcheck
