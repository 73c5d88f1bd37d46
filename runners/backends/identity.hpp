#pragma once

#include <string>

namespace unwindcheck {

// What a backend says of itself.
struct BackendIdentity {
  std::string name;
  // The unwinder's, not the adapter's. Baselines are kept for each.
  std::string version;
  bool reportsSp = false;
  // The callee-saved ones.
  bool reportsRegisters = false;

  bool operator==(const BackendIdentity&) const = default;
};

}  // namespace unwindcheck
