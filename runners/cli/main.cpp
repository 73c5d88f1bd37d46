#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "cli/verbatim.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"
#include "system/guest.hpp"

namespace unwindcheck {
namespace {

// A misspelt word often makes CLI11 complain of something else, so that comes first.
Error usageError(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const CLI::App& command = chosen.empty() ? app : *chosen.front();
  const std::string help = chosen.empty() ? "--help" : command.get_name() + " --help";
  for (const std::string& word : app.remaining(true)) {
    if (word.starts_with("--") && word != "--") {
      const std::string name = word.substr(0, word.find('='));
      return Error("unknown option '{}'{}; see {}", name, didYouMean(name, optionNames(command)), help);
    }
    if (chosen.empty() && !word.starts_with('-'))
      return Error("unknown subcommand '{}'{}; see {}", word, didYouMean(word, subcommandNames(app)), help);
  }
  return Error("{}; see {}", error.what(), help);
}

ExitCode run(int argc, char** argv) {
  ExitCode exitCode = ExitCode::nothingNew;
  CLI::App app("Holds stack unwinders to the callchains that really ran.", "unwindcheck");
  app.set_version_flag("--version", "unwindcheck " UNWINDCHECK_VERSION);
  app.require_subcommand(1);
  addCheck(app, exitCode);
  addBisect(app, exitCode);
  addExplain(app);
  addCompare(app, exitCode);
  addScoreboard(app);
  addCoverage(app);
  addMerge(app, exitCode);
  addRecord(app);
  addShow(app);
  addExport(app);
  addList(app);
  addDoctor(app, exitCode);
  addCompletion(app);
  // Last, or the subcommands would inherit it.
  app.footer(
      "Examples:\n"
      "  unwindcheck check --source ~/src/libunwind\n"
      "  unwindcheck explain --help\n"
      "\nThe exit status is 0 when nothing is new, 1 for a new finding, and 2 when the work could not be "
      "done.");
  if (argc > 1 && argv[1] == std::string_view("--complete")) {
    printCompletions(app, {argv + 2, argv + argc});
    return exitCode;
  }
  try {
    parseVerbatim(app, std::span(argv, argc).subspan(1));
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw usageError(app, error);
  }
  if (std::fflush(stdout) != 0) throw systemError("cannot write to standard output");
  return exitCode;
}

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) {
  using namespace unwindcheck;
  try {
    handleInterrupts();
    return static_cast<int>(run(argc, argv));
  } catch (const GuestFailure& failure) {
    std::fprintf(stderr, "unwindcheck: %s\n", failure.what());
    return static_cast<int>(ExitCode::couldNotCheck);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "unwindcheck: %s\n", printable(error.what()).c_str());
    return static_cast<int>(ExitCode::couldNotCheck);
  }
}
