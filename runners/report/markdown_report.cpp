#include <fmt/core.h>

#include <algorithm>

#include "report/json_report.hpp"
#include "report/report_files.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

// Three parts of this size stay under the 65,536 characters of a comment on GitHub.
constexpr std::size_t kMaxPartBytes = 16'000;
constexpr std::size_t kMaxPartLines = 30;
constexpr std::size_t kMaxCodeBytes = 400;
constexpr std::size_t kSamplesWidth = 60;

// In a code span nothing is markup, a link or a mention.
std::string code(std::string_view text) {
  const std::string line = validUtf8(shortened(printable(text), kMaxCodeBytes));
  std::string fence = "`";
  while (line.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", line);
}

std::string bounded(std::span<const std::string> lines) {
  std::string text;
  std::size_t shown = 0;
  for (; shown < std::min(lines.size(), kMaxPartLines) && text.size() + lines[shown].size() < kMaxPartBytes;
       ++shown)
    text += lines[shown] + '\n';
  if (shown < lines.size())
    text += fmt::format("\nAnd {} more, in the HTML and JSON reports.\n", withCommas(lines.size() - shown));
  return text;
}

std::string table(const Results& results) {
  struct Row {
    Totals totals;
    std::size_t fresh = 0;
  };
  std::map<std::string, Row> rows;
  for (const Run& run : results.runs) {
    // Spelt as in ids, because a bar ends a cell even inside a code span.
    Row& row = rows[fmt::format(
        "{} | {}", code(escapeName(run.label()) + ' ' + escapeName(run.backend.version)), run.arch->name)];
    row.totals.add(run);
    row.fresh += std::ranges::count_if(run.findings, &Finding::isNew);
  }
  std::vector<std::string> lines;
  for (const auto& [label, row] : rows) {
    const VerdictCounts& counts = row.totals.verdicts;
    lines.push_back(fmt::format("| {} | {} | {} | {} | {} |", label, withCommas(counts.total()),
                                share(counts.pcsRight(), counts.total()),
                                share(counts[Verdict::exact], counts.total()),
                                row.fresh == 0 ? "0" : "**" + withCommas(row.fresh) + "**"));
  }
  return "\n| Backend | Architecture | Samples | PCs right | Exact | New findings "
         "|\n|---|---|--:|--:|--:|--:|\n" +
         bounded(lines);
}

std::string list(std::string_view heading, std::span<const Finding* const> findings,
                 std::string (*describeOne)(const Finding&, std::size_t width)) {
  if (findings.empty()) return "";
  std::vector<std::string> lines;
  for (const Finding* finding : findings) {
    lines.push_back(fmt::format("- {}\\\n  {}{}", code(finding->id.text()),
                                code(describeOne(*finding, kSamplesWidth)),
                                finding->reason.empty() ? "" : ", listed for " + code(finding->reason)));
  }
  return fmt::format("\n### {}\n\n{}", heading, bounded(lines));
}

}  // namespace

std::string markdownReport(const Results& results, const Summary& summary, bool strict) {
  std::string text =
      fmt::format("## unwindcheck: {}\n\n{}\n", nameOf(summary.outcome(strict)), summary.counts(strict));
  if (results.shard)
    text +=
        fmt::format("This is only shard {}/{}.\n", results.shard->shard.index, results.shard->shard.count);
  if (!results.withoutBaseline.empty())
    text += fmt::format("{} had no baseline.\n", counted(results.withoutBaseline.size(), "backend"));
  std::vector<std::string> limits;
  for (const std::string& line : limitsOf(results)) limits.push_back("- " + code(line));
  if (!limits.empty()) text += '\n' + bounded(limits);
  return text + table(results) +
         list("New findings\n\n`unwindcheck explain ID` shows one in full.", summary.fresh, describeNew) +
         list("Fixed\n\n`--update-baseline` takes them out of the baseline.", summary.stale, describeStale);
}

}  // namespace unwindcheck
