// What `check` and `merge` share: how results become reports and an exit status.
#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include "cli/subcommands.hpp"
#include "report/report_files.hpp"
#include "report/terminal_report.hpp"

namespace unwindcheck {

inline void addReportOptions(CLI::App& command, ReportFiles& files) {
  command.add_option("--json", files.json, "Write the whole report")->type_name("FILE");
  command.add_option("--junit", files.junit, "Write JUnit XML")->type_name("FILE");
  command.add_option("--markdown", files.markdown, "Write a summary for a pull request")->type_name("FILE");
  command.add_option("--html", files.html, "Write a page that opens down to each instruction")
      ->type_name("FILE");
}

inline ExitCode publish(const Results& results, const ReportFiles& files, const TerminalOptions& terminal) {
  const Summary summary(results);
  fmt::print("{}", terminalReport(results, summary, terminal));
  std::fflush(stdout);
  files.write(results, summary, terminal.strict);
  const Conclusion outcome = summary.outcome(terminal.strict);
  if (outcome == Conclusion::failed) return ExitCode::newFinding;
  return outcome == Conclusion::incomplete ? ExitCode::couldNotCheck : ExitCode::nothingNew;
}

}  // namespace unwindcheck
