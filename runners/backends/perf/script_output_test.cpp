#include "backends/perf/script_output.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

TEST(ScriptOutputTest, ReadsChainsLeavesAndEmptyChains) {
  const std::string_view output =
      "    1.000000: \n"
      "\t             19b (/my (old) folder/leaf)\n"
      "\tffffffffffffffff ([unknown])\n"
      "\n"
      "    1.000001:            40019b (/images/0/leaf)\n"
      "    1.000002: \n"
      "\n";
  const std::vector<PrintedChain> expected{
      {{0x19b, "/my (old) folder/leaf"}, {~Address{0}, "[unknown]"}}, {{0x40019b, ""}}, {}};
  EXPECT_EQ(parseScriptOutput(output, 3), expected);
}

TEST(ScriptOutputTest, NeverGivesAChainToTheWrongSample) {
  EXPECT_THAT([] { parseScriptOutput("1.000000: \n\n1.000002: \n", 2); },
              failsWith("unexpected line: 1.000002"));
  EXPECT_THAT([] { parseScriptOutput("1.000000: \n", 2); }, failsWith("printed 1 of 2 samples"));
  EXPECT_THAT([] { parseScriptOutput("1.000000: \n\t19b main\n", 1); }, failsWith("unexpected line"));
}

}  // namespace
}  // namespace unwindcheck
