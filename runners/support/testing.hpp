// What the tests share.
#pragma once

#include <gmock/gmock.h>

#include "support/child_process.hpp"
#include "support/error.hpp"
#include "support/scratch_directory.hpp"

namespace unwindcheck {

// Runs build/bin/unwindcheck.
CommandResult runTool(std::vector<std::string> arguments);

// Expects the tool's way to refuse: exit status 2 and one line, which holds `cause`.
void expectRefusal(const CommandResult& result, const std::string& cause);

// Matches a callable that throws an Error whose text holds `cause`.
inline auto failsWith(const std::string& cause) {
  return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(cause));
}

}  // namespace unwindcheck
