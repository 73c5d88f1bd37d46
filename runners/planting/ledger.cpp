#include "planting/ledger.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "planting/c_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace unwindcheck {
namespace {

constexpr std::array<std::string_view, 6> kFateNames{"caught",      "survived",  "equivalent",
                                                     "not-checked", "same-code", "does-not-compile"};
constexpr std::size_t kFields = 7;

}  // namespace

std::string LedgerEntry::text() const {
  return fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{:.1f}\n", id, file, line, printable(change),
                     kFateNames[static_cast<std::size_t>(fate)], printable(detail), seconds);
}

Ledger::Ledger(Path path) : path_(std::move(path)) {
  requireWritable(path_);
  if (!exists(path_)) return;
  for (const std::string& line : splitLines(readFile(path_))) {
    std::vector<std::string> fields;
    std::istringstream stream(line);
    for (std::string field; std::getline(stream, field, '\t');) fields.push_back(field);
    const auto* fate = fields.size() == kFields ? std::ranges::find(kFateNames, fields[4]) : kFateNames.end();
    if (fate == kFateNames.end())
      throw Error("{}:{}: this is no fault's result; name another file", path_.string(), entries_.size() + 1);
    entries_.push_back({fields[0], fields[1], std::stoul(fields[2]), fields[3],
                        static_cast<Fate>(fate - kFateNames.begin()), fields[5], std::stod(fields[6])});
  }
}

const LedgerEntry* Ledger::find(const std::string& id) const {
  const auto found = std::ranges::find(entries_, id, &LedgerEntry::id);
  return found == entries_.end() ? nullptr : &*found;
}

void Ledger::put(const LedgerEntry& entry) {
  const auto old = std::ranges::find(entries_, entry.id, &LedgerEntry::id);
  (old == entries_.end() ? entries_.emplace_back() : *old) = entry;
  std::string text;
  for (const LedgerEntry& each : entries_) text += each.text();
  writeFileAtomically(path_, asBytes(text));
}

std::string shareCaught(const std::vector<Fate>& fates) {
  const auto caught = std::ranges::count(fates, Fate::caught);
  const auto judged = caught + std::ranges::count_if(fates, wasMissed);
  const auto permille = judged == 0 ? 0 : caught * 1000 / judged;
  return fmt::format("{} of {} caught ({}.{}%); besides, {} equivalent and {} not planted", caught, judged,
                     permille / 10, permille % 10, std::ranges::count(fates, Fate::equivalent),
                     std::ssize(fates) - std::ranges::count_if(fates, wasPlanted));
}

}  // namespace unwindcheck
