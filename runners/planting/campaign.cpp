#include "planting/campaign.hpp"

#include <fmt/format.h>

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

std::string changeOf(const Fault& fault) {
  return condensed(fault.before) + "  =>  " + condensed(fault.after);
}

std::optional<std::string> whyEquivalent(const Fault& fault, const Equivalents& equivalents) {
  if (const auto single = equivalents.single.find(fault.id); single != equivalents.single.end())
    return single->second;
  const std::string change = changeOf(fault);
  for (const LineRule& kind : equivalents.kinds) {
    if (kind.fits(fault.file->path, fault.line, change)) return kind.reason;
  }
  return std::nullopt;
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

void listFaults(const Unwinder& unwinder, std::uint64_t seed) {
  const Equivalents equivalents = readEquivalents(unwinder.backend);
  const Workshop workshop(unwinder, "-O2");
  for (const auto& [rank, fault] : drawFaults(workshop, unwinder.backend, seed)) {
    fmt::print("{}\t{}\t{}\t{}\t{}\n", fault.id, fault.file->path, fault.line, changeOf(fault),
               whyEquivalent(fault, equivalents).value_or(""));
  }
}

std::vector<Fate> plantFaults(const Unwinder& unwinder, const CampaignOptions& options, Ledger& ledger) {
  const Equivalents equivalents = readEquivalents(unwinder.backend);
  const Workshop workshop(unwinder, "-O2");
  const std::map<std::string, Fault> faults = drawFaults(workshop, unwinder.backend, options.seed);
  fmt::print(stderr, "{}: {} faults to draw from\n", unwinder.backend, faults.size());
  std::optional<Gate> gate;
  std::vector<Fate> fates;
  std::vector<std::string> wronglyListed;
  std::size_t planted = 0;
  for (const auto& [rank, fault] : faults) {
    const LedgerEntry* earlier = ledger.find(fault.id);
    if (options.survivors && earlier == nullptr) continue;
    if (!options.survivors && planted == options.count) break;
    LedgerEntry entry =
        earlier != nullptr ? *earlier : LedgerEntry{fault.id, fault.file->path, fault.line, changeOf(fault)};
    const std::optional<std::string> excuse = whyEquivalent(fault, equivalents);
    const bool lostItsExcuse = entry.fate == Fate::equivalent && !excuse;
    if (earlier == nullptr || lostItsExcuse || (options.survivors && wasMissed(entry.fate) && !excuse)) {
      if (!gate) gate.emplace(workshop.build(), options.timeout);
      const auto start = std::chrono::steady_clock::now();
      std::tie(entry.fate, entry.detail) = judge(fault, workshop, *gate);
      entry.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    if (excuse && entry.fate == Fate::caught)
      wronglyListed.push_back(fault.id);
    else if (excuse && wasPlanted(entry.fate))
      std::tie(entry.fate, entry.detail) = std::pair(Fate::equivalent, *excuse);
    if (earlier == nullptr || earlier->text() != entry.text()) {
      ledger.put(entry);
      fmt::print("{}", entry.text());
      std::fflush(stdout);
    }
    fates.push_back(entry.fate);
    if (wasPlanted(entry.fate)) ++planted;
  }
  if (!wronglyListed.empty())
    throw Error("equivalent.toml lists {}, which the gate caught; correct it and run again to resume",
                fmt::join(wronglyListed, ", "));
  return fates;
}

}  // namespace unwindcheck
