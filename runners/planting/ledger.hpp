// The results of a run: a file with one line of tab-separated fields for each fault.
#pragma once

#include <map>
#include <vector>

#include "support/files.hpp"

namespace unwindcheck {

// The `notChecked` fault made the check exit with 2, which does not count as caught.
enum class Fate { caught, survived, equivalent, notChecked, sameCode, doesNotCompile };

inline bool wasPlanted(Fate fate) { return fate != Fate::sameCode && fate != Fate::doesNotCompile; }
inline bool wasMissed(Fate fate) { return fate == Fate::survived || fate == Fate::notChecked; }

struct LedgerEntry {
  std::string id;
  std::string file;
  std::size_t line = 0;
  std::string change;
  Fate fate = Fate::survived;
  // The first finding, the reason why it is equivalent, or the check's error.
  std::string detail;
  double seconds = 0;

  std::string text() const;
};

class Ledger {
 public:
  // Reads what an earlier run has left.
  explicit Ledger(Path path);

  const LedgerEntry* find(const std::string& id) const;
  // Replaces an entry of the same id, and saves the file.
  void put(const LedgerEntry& entry);

 private:
  Path path_;
  std::vector<LedgerEntry> entries_;
};

// "9 of 10 caught (90.0%); ...", rounded down.
std::string shareCaught(const std::vector<Fate>& fates);

}  // namespace unwindcheck
