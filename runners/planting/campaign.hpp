// What the tool does with one library.
#pragma once

#include "planting/ledger.hpp"
#include "source/source_tree.hpp"

namespace unwindcheck {

struct CampaignOptions {
  std::uint64_t seed = 1;
  // Faults to plant; those that turn out not to be planted do not count.
  std::size_t count = 100;
  // Judge again those of the ledger that were missed, and no others.
  bool survivors = false;
  double timeout = 0.25;
};

// Prints each fault as it is judged. Returns the fates of all that the seed draws, earlier runs' too.
std::vector<Fate> plantFaults(const Unwinder& unwinder, const CampaignOptions& options, Ledger& ledger);

// Prints every fault in the seed's order, with the reason if it is listed as equivalent.
void listFaults(const Unwinder& unwinder, std::uint64_t seed);

// Prints the population's lines that the corpus never reaches.
void listUnreachedLines(const Unwinder& unwinder);

}  // namespace unwindcheck
