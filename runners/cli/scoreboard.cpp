#include <fmt/core.h>

#include "cli/selection_options.hpp"
#include "cli/subcommands.hpp"
#include "recording/live_answers.hpp"
#include "report/progress.hpp"
#include "scoreboard/frame_time.hpp"
#include "scoreboard/scores.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

struct ScoreboardOptions {
  SelectionOptions selection;
  std::vector<std::string> backends;
  std::optional<std::string> backendCommand;
};

// Only all is 100%, and only none is 0%.
std::string percent(const WeighedShare& share) {
  const std::optional<double> value = share.value();
  if (!value) return "-";
  if (*value == 0 || *value == 1) return fmt::format("{}%", 100 * *value);
  return fmt::format("{:.1f}%", std::clamp(100 * *value, 0.1, 99.9));
}

// A program of another host that is started as it is runs natively, as one of i686 does on x86_64.
bool isEmulated(const Contestant& contestant) {
  const Path program = contestant.spec.command[0];
  if (program.native().starts_with("qemu-")) return true;
  return contestant.run.host != machineHost() && program.parent_path().filename() != contestant.run.host;
}

// The largest recording that the backend answers; a kernel's answers are replayed, so they have no time.
std::string timeCell(const Contestant& contestant, std::span<const SelectedRecording> recordings,
                     BackendOptions options) {
  const auto largest = std::ranges::find_if(recordings, [&](const SelectedRecording& recording) {
    return recording.arch == contestant.run.arch && !recording.ofKernel;
  });
  if (largest == recordings.end() || isLiveBackend(contestant.spec.name)) return "-";
  const auto time = timePerFrame(contestant.spec, largest->path, options);
  if (!time) return "-";
  const bool emulated = isEmulated(contestant);
  const double microseconds = std::chrono::duration<double, std::micro>(*time).count();
  return fmt::format("{:.{}f} µs{}", microseconds,
                     microseconds < 1    ? 2
                     : microseconds < 10 ? 1
                                         : 0,
                     emulated ? " (QEMU)" : "");
}

void printScoreboard(const ScoreboardOptions& options) {
  const std::vector<SelectedRecording> recordings = options.selection.select(options.backends);
  const Tier tier = std::max(options.selection.filter().tier, Tier::full);
  Scores scores;
  EngineOptions engineOptions = options.selection.engine();
  // Shares compare only if all have the same samples.
  if (!options.selection.everySample) engineOptions.subsetFor = SubsetFor::all;
  engineOptions.otherOrders = OtherOrders::none;
  engineOptions.needsEveryBackend = !options.backends.empty() || options.backendCommand;
  engineOptions.observe = scores.collector();
  const Engine engine(recordings, selectBackends(options.backends, options.backendCommand, tier),
                      engineOptions);
  {
    ProgressMeter meter;
    for (const Run& run :
         engine.run([&](std::uint64_t done, std::uint64_t total) { meter.show(done, total); })) {
      if (run.notChecked > 0)
        throw Error("{} hung too often on {} to be scored; raise --timeout", run.label(), run.arch->name);
    }
  }

  for (const Arch* arch : allArchs()) {
    std::multimap<double, std::string, std::greater<>> rows;
    std::uint64_t samples = 0;
    for (const Contestant& contestant : engine.contestants()) {
      if (contestant.run.arch != arch) continue;
      const BackendIdentity& backend = contestant.run.backend;
      const Score& score = scores.of(contestant.run);
      samples = std::max(samples, score.samples);
      rows.emplace(
          score.pcsRight.value().value_or(0),
          fmt::format("| {} {} | {} | {} | {} | {} | {} |\n", escapeName(backend.name),
                      escapeName(backend.version), percent(score.pcsRight),
                      backend.reportsRegisters ? percent(score.exact) : "PCs only", percent(score.misleading),
                      percent(score.guessed), timeCell(contestant, recordings, engineOptions.backend)));
    }
    if (rows.empty()) continue;
    fmt::print(
        "### {}, {}\n\n| Backend | PCs right | Exact | Misleading | Guessed | Time per frame "
        "|\n|---|--:|--:|--:|--:|--:|\n",
        arch->name, counted(samples, "sample"));
    for (const auto& [rank, row] : rows) fmt::print("{}", row);
    for (const UnsupportedPair& pair : engine.unsupported()) {
      if (pair.arch == arch->name) fmt::print("| {} | unsupported | | | | |\n", escapeName(pair.backend));
    }
    fmt::print("\n");
  }
}

}  // namespace

void addScoreboard(CLI::App& app) {
  const auto options = std::make_shared<ScoreboardOptions>();
  CLI::App* command = app.add_subcommand("scoreboard", "Rank the unwinders, as Markdown tables");
  options->selection.addTo(*command);
  command->remove_option(command->get_option("--every-order"));
  addValue(*command, "--backend", options->backends, "NAME",
           "A built-in backend; by default, all of the full tier");
  command->add_option("--backend-command", options->backendCommand, "A backend of your own; no shell runs it")
      ->type_name("CMD");
  command->footer(
      "Examples:\n"
      "  unwindcheck scoreboard\n"
      "  unwindcheck scoreboard --backend libdw --backend-command ./my-adapter --every-sample");
  command->callback([options] { printScoreboard(*options); });
}

}  // namespace unwindcheck
