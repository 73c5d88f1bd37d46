#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

ExitCode run(int argc, char** argv) {
  ExitCode exitCode = ExitCode::nothingNew;
  CLI::App app("Holds stack unwinders to the callchains that really ran.", "unwindcheck");
  app.set_version_flag("--version", "unwindcheck " UNWINDCHECK_VERSION);
  app.require_subcommand(1);
  addCheck(app, exitCode);
  addBisect(app, exitCode);
  addCoverage(app);
  addRecord(app);
  addShow(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw Error("{}; see --help", error.what());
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
  } catch (const std::exception& error) {
    std::fprintf(stderr, "unwindcheck: %s\n", printable(error.what()).c_str());
    return static_cast<int>(ExitCode::couldNotCheck);
  }
}
