#include "planting/gate.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/shell_words.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

const double kUsualTimeout = std::chrono::duration<double>(BackendOptions().timeout).count();

}  // namespace

CommandResult runCheck(const Arch& arch, const std::vector<std::string>& backend,
                       const std::vector<std::string>& options) {
  Command command{
      {toolPath(), "check", "--arch", std::string(arch.name), "--backend-command", joinShellWords(backend)}};
  command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  return runCommand(command);
}

Gate::Gate(const TreeBuild& unchanged, double timeout) : unchanged_(unchanged), timeout_(timeout) {
  for (const Arch* arch : allArchs()) {
    const std::vector<std::string> backend = unchanged.backend(*arch).command;
    const Path report = folder_ / "report.json";
    for (const char* option : {"--update-baseline", "--strict"}) {
      const CommandResult result =
          runCheck(*arch, backend, {"--baseline", baseline(*arch), "--json", report, option});
      if (!result.status.succeeded())
        throw Error("the unchanged library fails check {} on {}: {}", option, arch->name, result.errors);
    }
    std::set<std::string> globs;
    const auto json = nlohmann::json::parse(readFile(report));
    for (const auto& run : json.at("runs")) {
      const std::string name = run.at("case");
      globs.insert(name.substr(0, name.find('/')) + "/*");
    }
    families_[arch].assign(globs.begin(), globs.end());
  }
}

Gate::Result Gate::check(const Arch& arch, const Path& program, const std::string& cases,
                         double timeout) const {
  const Path report = folder_ / "report.json";
  const CommandResult result = runCheck(arch, {program},
                                        {"--baseline", baseline(arch), "--case", cases, "--timeout",
                                         std::to_string(timeout), "--json", report});
  if (result.status.succeeded()) return {};
  if (result.status.code != 1) throw CouldNotCheck("{}: {}", result.status.describe(), result.errors);
  Result outcome{.isRed = true};
  const auto json = nlohmann::json::parse(readFile(report));
  for (const auto& finding : json.at("findings")) {
    if (finding.at("status") != "new") continue;
    outcome = {true, finding.at("id"), finding.at("case"), finding.at("verdict") == "timeout"};
    if (!outcome.isSlow) break;
  }
  return outcome;
}

std::optional<std::string> Gate::firstFinding(const Arch& arch, const Path& program) {
  std::vector<std::string>& families = families_.at(&arch);
  for (auto family = families.begin(); family != families.end(); ++family) {
    Result outcome = check(arch, program, *family, timeout_);
    // A busy machine can cause a short timeout, so only the usual one counts.
    if (outcome.isSlow) {
      outcome = check(arch, program, outcome.caseName, kUsualTimeout);
      if (!outcome.isRed) outcome = check(arch, program, *family, kUsualTimeout);
    }
    if (!outcome.isRed) continue;
    // Otherwise a recording that came after the baseline would seem to catch every fault.
    if (check(arch, unchanged_.backend(arch).command[0], outcome.caseName, kUsualTimeout).isRed)
      throw Error("{} has changed since the run began; run again to resume", outcome.caseName);
    std::rotate(families.begin(), family, family + 1);
    return outcome.finding;
  }
  return std::nullopt;
}

}  // namespace unwindcheck
