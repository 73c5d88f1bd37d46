#include <CLI/CLI.hpp>

#include "planting/campaign.hpp"
#include "support/error.hpp"
#include "support/install_layout.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

int run(int argc, char** argv) {
  CLI::App app("Plants one-line faults in real unwinders, and counts those that turn the gate red.",
               "plant-faults");
  CampaignOptions options;
  std::vector<std::string> backends;
  Path results;
  bool coverage = false;
  bool list = false;
  app.add_option("--seed", options.seed, "Decides which faults are drawn")->capture_default_str();
  CLI::Option* count =
      app.add_option("--count", options.count, "Faults to plant in each library")->capture_default_str();
  app.add_option("--backend", backends, "libunwind or libdw; by default, both");
  app.add_option("--results", results, "The file to write and resume; by default, build/faults-SEED.tsv");
  app.add_flag("--survivors", options.survivors, "Judge again only the faults that were missed")
      ->excludes(count);
  app.add_option("--timeout", options.timeout, "Seconds after which a hang is suspected")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_flag("--coverage", coverage, "Plant nothing; list the lines that the corpus never reaches");
  app.add_flag("--list", list, "Plant nothing; list every fault that can be drawn");
  CLI11_PARSE(app, argc, argv);

  std::vector<Unwinder> unwinders;
  unwinders.reserve(backends.size());
  for (const std::string& name : backends) unwinders.push_back(buildableUnwinder(name));
  if (backends.empty()) unwinders.assign(buildableUnwinders().begin(), buildableUnwinders().end());
  if (list) {
    for (const Unwinder& unwinder : unwinders) listFaults(unwinder, options.seed);
    return 0;
  }
  if (coverage) {
    for (const Unwinder& unwinder : unwinders) listUnreachedLines(unwinder);
    return 0;
  }

  if (results.empty())
    results = toolPath().parent_path().parent_path() / fmt::format("faults-{}.tsv", options.seed);
  if (options.survivors && !exists(results))
    throw Error("{} does not exist; run without --survivors first", results.string());
  Ledger ledger(results);
  std::vector<Fate> all;
  std::string summary;
  for (const Unwinder& unwinder : unwinders) {
    const std::vector<Fate> fates = plantFaults(unwinder, options, ledger);
    summary += fmt::format("{}: {}\n", unwinder.backend, shareCaught(fates));
    all.insert(all.end(), fates.begin(), fates.end());
  }
  fmt::print("\n{}In all: {}\nThe results are in {}\n", summary, shareCaught(all), results.string());
  return 0;
}

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) {
  try {
    unwindcheck::handleInterrupts();
    return unwindcheck::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "plant-faults: %s\n", unwindcheck::printable(error.what()).c_str());
    return 2;
  }
}
