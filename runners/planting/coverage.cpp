#include <nlohmann/json.hpp>

#include "planting/campaign.hpp"
#include "planting/gate.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

// Whether each line that has code ran, by file.
using Reached = std::map<std::string, std::map<std::size_t, bool>>;

Path countsOf(const Unit& unit) { return Path(unit.object).replace_extension(".gcda"); }

void runCorpus(const Workshop& workshop, const Arch& arch) {
  const ScratchDirectory folder;
  const CommandResult result = runCheck(arch, workshop.build().backend(arch).command,
                                        {"--baseline", folder / "baseline.toml", "--update-baseline"});
  if (!result.status.succeeded()) throw Error("cannot check the library on {}: {}", arch.name, result.errors);
}

void addCounts(const Unit& unit, const Path& top, Reached& reached) {
  if (!fs::exists(countsOf(unit)))
    throw Error("the backend did not write {}; compile with GCC", countsOf(unit).string());
  const CommandResult result =
      runCommand({{"gcov", "--json-format", "--stdout", unit.object}, unit.compile.directory});
  if (!result.status.succeeded()) throw Error("gcov failed: {}", result.errors);
  const auto json = nlohmann::json::parse(result.output);
  for (const auto& file : json.at("files")) {
    auto& lines = reached[unit.pathInTree(file.at("file"), top)];
    for (const auto& line : file.at("lines")) lines[line.at("line_number")] |= line.at("count") != 0;
  }
}

}  // namespace

void listUnreachedLines(const Unwinder& unwinder) {
  const Workshop workshop(unwinder, "-O0 --coverage");
  Reached reached;
  for (const Arch* arch : allArchs()) {
    for (const Unit& unit : workshop.units(*arch)) fs::remove(countsOf(unit));
    runCorpus(workshop, *arch);
    for (const Unit& unit : workshop.units(*arch))
      addCounts(unit, workshop.build().directoryFor(*arch) / "source", reached);
  }
  std::size_t total = 0;
  std::size_t unreached = 0;
  for (const PopulationFile& file : workshop.population().files) {
    const std::vector<std::string> source = splitLines(workshop.source(file));
    const std::vector<std::string> eligible = splitLines(workshop.eligibleCode(file));
    for (const auto& [number, ran] : reached[file.path]) {
      if (eligible.at(number - 1).find_first_not_of("{}; \t") == std::string::npos) continue;
      ++total;
      if (ran) continue;
      ++unreached;
      fmt::print("{}:{}:{}\n", file.path, number, source.at(number - 1));
    }
  }
  fmt::print("{}: the corpus reaches {} of {} lines\n", unwinder.backend, total - unreached, total);
}

}  // namespace unwindcheck
