#include "backends/perf/perf_program.hpp"

#include <regex>

#include "backends/perf/janitor.hpp"
#include "support/text.hpp"

namespace unwindcheck {

PerfProgram::PerfProgram(std::vector<std::string> command) : command_(std::move(command)) {
  removeAfterExit(scratch_.path());
  if (!findProgram(command_.front())) {
    throw Error("{} is missing; install the package linux-perf, or name a perf with --perf",
                command_.front());
  }
  const CommandResult result = run({"version", "--build-options"});
  std::smatch match;
  if (!std::regex_search(result.output, match, std::regex(R"(^perf version (\d+\.\d+))")))
    throw Error("{} tells no version of perf ({}); name another with --perf", command_.back(),
                describeFailure(result));
  version_ = match[1];
  const auto has = [&](std::string_view feature) {
    return result.output.find(fmt::format(" {}: [ on", feature)) != std::string::npos;
  };
  unwindsWithLibdw_ = has("libdw-dwarf-unwind") && !has("libunwind");

  // --symfs keeps this machine's debug files away, but 6.1 leaves it out of the paths that it gives to libdw.
  // So an image has to be found both ways.
  const Path again = scratch_ / scratch_.path().relative_path();
  create_directories(again.parent_path());
  create_directory_symlink(scratch_.path(), again);
}

CommandResult PerfProgram::script(const PerfDataOptions& options, std::size_t frameLimit,
                                  const std::function<void(PerfDataWriter&)>& write) {
  const MemoryFile data;
  PerfDataWriter writer(data.descriptor(), images_, options);
  write(writer);
  writer.finish();
  return run({"script", "--input", data.path(), "--symfs", scratch_.path(), "--no-inline", "--no-demangle",
              "--fields", "time,ip,dso", "--max-stack", std::to_string(frameLimit)});
}

CommandResult PerfProgram::run(const std::vector<std::string>& arguments) const {
  Command command{command_};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return runCommand(command);
}

std::string describeFailure(const CommandResult& result) {
  const std::string firstLine = printable(result.errors.substr(0, result.errors.find('\n')));
  return fmt::format("it ended with {}{}{}", result.status.describe(), firstLine.empty() ? "" : ": ",
                     firstLine);
}

}  // namespace unwindcheck
