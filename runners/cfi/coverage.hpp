// Which features of call frame information are load-bearing in a set of recordings.
#pragma once

#include "cfi/features.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {

// A sample on which the reference reader is exact, and one that misreads the feature is not.
struct Witness {
  std::string caseName;
  std::uint64_t sample = 0;
};

class Coverage {
 public:
  struct Item : cfi::NamedFeature {
    std::optional<Witness> witness;
  };

  explicit Coverage(const Arch& arch);

  // Looks there for the witnesses that are still lacking. The recording is of this architecture.
  void add(const Recording& recording);

  const Arch& arch() const { return *arch_; }
  std::span<const Item> items() const { return items_; }

 private:
  const Arch* arch_;
  std::vector<Item> items_;
};

}  // namespace unwindcheck
