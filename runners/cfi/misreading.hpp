// A fault put into the reader on purpose, to learn whether any sample depends on the feature that it
// misreads.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>

namespace unwindcheck::cfi {

struct Feature {
  enum class Kind : std::uint8_t {
    // The code is a DW_CFA, DW_OP or DW_EH_PE constant.
    instruction,
    operation,
    encoding,
    // The code is the letter.
    augmentation,
    // The code is the number.
    version,
    extendedLength,
    // The code is a register's column.
    cfaBase,
    restoredRegister,
    holdingRegister,
  };

  Kind kind = Kind::instruction;
  std::uint64_t code = 0;

  auto operator<=>(const Feature&) const = default;
};

class Misreading {
 public:
  // With no target it only takes note of what the reader meets.
  explicit Misreading(std::optional<Feature> target = {}) : target_(target) {}

  bool strikes(Feature feature) {
    if (!target_) met_.insert(feature);
    return feature == target_;
  }

  const std::set<Feature>& met() const { return met_; }

 private:
  std::optional<Feature> target_;
  std::set<Feature> met_;
};

}  // namespace unwindcheck::cfi
