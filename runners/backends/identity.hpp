#pragma once

#include <cstdint>
#include <string>

#include "support/error.hpp"

namespace unwindcheck {

// How a backend wants its samples.
enum class Pace : std::uint8_t {
  // One by one, and in any order.
  quick,
  // Thousands at a time, in recorded order.
  batched,
  // As `batched`, and by default only a subset.
  slow,
};

// What a backend says of itself.
struct BackendIdentity {
  std::string name;
  // The unwinder's, not the adapter's. Baselines are kept for each.
  std::string version;
  bool reportsSp = false;
  // The callee-saved ones.
  bool reportsRegisters = false;
  Pace pace = Pace::quick;
  // The unwinder gets only what perf.data can carry of a sample, and is not to blame for the rest.
  bool seesPerfWindow = false;

  bool operator==(const BackendIdentity&) const = default;
};

// This build of an unwinder does not claim to take such samples. Reports show that, and it is no finding.
class Unsupported : public Error {
 public:
  using Error::Error;
};

}  // namespace unwindcheck
