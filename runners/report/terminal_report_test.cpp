#include "report/terminal_report.hpp"

#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

Results resultsWith(std::size_t findings, Status status) {
  Run run{.backend = {"lib\x1b[2J", "1.0", true, false}, .arch = &archNamed("i686"), .caseName = "c"};
  run.verdicts[Verdict::exact] = 500'000;
  run.verdicts[Verdict::missingRegister] = 499'999;
  run.verdicts[Verdict::overrun] = 1;
  for (std::size_t i = 0; i < findings; ++i) {
    run.findings.push_back({.id = {"lib", run.arch, "c", "f" + std::to_string(i), Verdict::overrun},
                            .samples = i + 1,
                            .status = status});
  }
  return {{run}};
}

std::string pageOf(const Results& results, const TerminalOptions& options = {}) {
  return terminalReport(results, Summary(results), options);
}

TEST(TerminalReport, NeverRoundsUpToAll) {
  EXPECT_THAT(pageOf(resultsWith(0, Status::known)), HasSubstr("99.99%  50.00%\n"));
  EXPECT_EQ(share(7, 7), "100%");
}

TEST(TerminalReport, ShowsWhereABackendGoesWrongEvenWhenThatIsKnown) {
  const std::string page = pageOf(resultsWith(30, Status::known));
  EXPECT_THAT(page, HasSubstr("30  overrun, leaving f29 (i686, unwinder)"));
  EXPECT_THAT(page, HasSubstr("is judged on PCs and SP only"));
  EXPECT_THAT(page, EndsWith("PASSED: 0 new findings, 30 known, 0 fixed; 1,000,000 answers judged.\n"));
}

TEST(TerminalReport, BoundsTheNewFindings) {
  const std::string page = pageOf(resultsWith(30, Status::unlisted));
  EXPECT_THAT(page, HasSubstr("lib:i686:c:f29:overrun:unwinder"));
  EXPECT_THAT(page, Not(HasSubstr("lib:i686:c:f19:")));
  EXPECT_THAT(page, HasSubstr("and 20 more; --json"));
}

TEST(TerminalReport, HasEscapeSequencesOnlyWhenAsked) {
  EXPECT_THAT(pageOf(resultsWith(1, Status::unlisted)), Not(HasSubstr("\x1b")));
  EXPECT_THAT(pageOf(resultsWith(1, Status::unlisted), {.colour = true}), HasSubstr("\x1b[31mFAILED"));
}

}  // namespace
}  // namespace unwindcheck
