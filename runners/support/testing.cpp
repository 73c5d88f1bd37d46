#include "support/testing.hpp"

#include <algorithm>

#include "support/install_layout.hpp"

namespace unwindcheck {

CommandResult runTool(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), toolPath());
  return runCommand({std::move(arguments)});
}

void expectRefusal(const CommandResult& result, const std::string& cause) {
  EXPECT_EQ(result.status.describe(), "exit status 2");
  EXPECT_THAT(result.errors, ::testing::HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(result.errors, '\n'), 1) << result.errors;
}

}  // namespace unwindcheck
