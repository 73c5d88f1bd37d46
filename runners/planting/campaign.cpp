#include "planting/campaign.hpp"

#include <algorithm>
#include <regex>

#include "planting/gate.hpp"
#include "planting/mutations.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kIdDigits = 10;

struct Fault {
  std::string id;
  const PopulationFile* file;
  std::size_t line;
  std::string before;
  std::string after;
};

// In the seed's order, which does not change when the population gains or loses other faults.
std::map<std::string, Fault> drawFaults(const Workshop& workshop, std::string_view backend,
                                        std::uint64_t seed) {
  std::map<std::string, Fault> faults;
  for (const PopulationFile& file : workshop.population().files) {
    const std::vector<std::string> lines = splitLines(workshop.source(file));
    for (const Mutation& mutation : mutationsOf(workshop.eligibleCode(file))) {
      const std::string& before = lines.at(mutation.line - 1);
      const std::string after = mutation.appliedTo(before);
      const std::string digest =
          digestOf(fmt::format("{}\n{}\n{}\n{}", file.path, mutation.line, before, after));
      const std::string id = fmt::format("{}-{}", backend, digest.substr(0, kIdDigits));
      faults.emplace(digestOf(fmt::format("{} {}", seed, id)),
                     Fault{id, &file, mutation.line, before, after});
    }
  }
  return faults;
}

std::string condensed(const std::string& line) {
  static const std::regex kEnds(R"(^\s+|[\s\\]+$)");
  static const std::regex kSpaces(R"(\s+)");
  return std::regex_replace(std::regex_replace(line, kEnds, ""), kSpaces, " ");
}

std::pair<Fate, std::string> judge(const Fault& fault, const Workshop& workshop, Gate& gate) {
  const ScratchDirectory folder;
  const Path program = folder / "backend";
  std::pair<Fate, std::string> result{Fate::sameCode, ""};
  Path plantedIn;
  Planting planting = Planting::sameCode;
  for (const Arch* arch : fault.file->archs) {
    const Path directory = workshop.build().directoryFor(*arch);
    if (std::exchange(plantedIn, directory) != directory)
      planting = workshop.plant(*arch, *fault.file, fault.line, fault.after, program);
    if (planting == Planting::doesNotCompile) return {Fate::doesNotCompile, ""};
    if (planting == Planting::sameCode) continue;
    try {
      if (const auto finding = gate.firstFinding(*arch, program)) return {Fate::caught, *finding};
      if (result.first == Fate::sameCode) result.first = Fate::survived;
    } catch (const CouldNotCheck& error) {
      result = {Fate::notChecked, condensed(error.what())};
    }
  }
  return result;
}

}  // namespace

std::vector<Fate> plantFaults(const Unwinder& unwinder, const CampaignOptions& options, Ledger& ledger) {
  const std::map<std::string, std::string> equivalents = readEquivalents(unwinder.backend);
  const Workshop workshop(unwinder, "-O2");
  const std::map<std::string, Fault> faults = drawFaults(workshop, unwinder.backend, options.seed);
  fmt::print(stderr, "{}: {} faults to draw from\n", unwinder.backend, faults.size());
  std::optional<Gate> gate;
  std::vector<Fate> fates;
  std::size_t planted = 0;
  for (const auto& [rank, fault] : faults) {
    const LedgerEntry* earlier = ledger.find(fault.id);
    if (options.survivors && earlier == nullptr) continue;
    if (!options.survivors && planted == options.count) break;
    LedgerEntry entry = earlier != nullptr
                            ? *earlier
                            : LedgerEntry{fault.id, fault.file->path, fault.line,
                                          condensed(fault.before) + "  =>  " + condensed(fault.after)};
    const auto excuse = equivalents.find(fault.id);
    const bool lostItsExcuse = entry.fate == Fate::equivalent && excuse == equivalents.end();
    if (earlier == nullptr || lostItsExcuse ||
        (options.survivors && wasMissed(entry.fate) && excuse == equivalents.end())) {
      if (!gate) gate.emplace(workshop.build(), options.timeout);
      const auto start = std::chrono::steady_clock::now();
      std::tie(entry.fate, entry.detail) = judge(fault, workshop, *gate);
      entry.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    if (excuse != equivalents.end() && entry.fate == Fate::caught)
      throw Error("{} was caught by {}; take it out of equivalent.toml", fault.id, entry.detail);
    if (excuse != equivalents.end() && wasPlanted(entry.fate))
      std::tie(entry.fate, entry.detail) = std::pair(Fate::equivalent, excuse->second);
    if (earlier == nullptr || earlier->text() != entry.text()) {
      ledger.put(entry);
      fmt::print("{}", entry.text());
      std::fflush(stdout);
    }
    fates.push_back(entry.fate);
    if (wasPlanted(entry.fate)) ++planted;
  }
  return fates;
}

}  // namespace unwindcheck
