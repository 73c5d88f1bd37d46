// Whether a backend keeps to the protocol. How well it unwinds plays no part.
#pragma once

#include "manners/conversation.hpp"
#include "recording/reader.hpp"

namespace unwindcheck {

// The recordings are of two programs for one architecture, each with one layout. Throws the first
// ProtocolMistake, or Unsupported.
BackendIdentity examineManners(const std::vector<std::string>& command, const Recording& one,
                               const Recording& other, const BackendOptions& options);

}  // namespace unwindcheck
