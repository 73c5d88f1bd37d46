// The backends that come with the tool. Each is a folder of offers, which unwindcheck_offer() writes.
#pragma once

#include <optional>

#include "backends/client.hpp"

namespace unwindcheck {

// Which check takes a backend, or a recording, without being told to.
enum class Tier { quick, full, system };
Tier tierNamed(std::string_view name);

// The error names the command that builds the backend.
class NotBuilt : public Error {
 public:
  using Error::Error;
};

// The architecture of this machine, as ids spell it.
std::string machineHost();

// Sorted.
std::vector<std::string> builtInBackends();
std::vector<std::string> builtInBackends(Tier tier);

// The hosts on which it can take samples of `arch`.
std::vector<std::string> hostsOf(std::string_view backend, const Arch& arch);

// Without `host`, on this machine if it can run there, else on the samples' own architecture. If there is no
// such offer, the command is empty, and a session throws Unsupported.
BackendSpec builtInBackend(std::string_view name, const Arch& arch,
                           const std::optional<std::string>& host = std::nullopt);

}  // namespace unwindcheck
