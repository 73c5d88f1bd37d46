#include <algorithm>

#include "report/comparison.hpp"
#include "report/summary.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

std::string labelOf(const Run& run) { return printable(run.backend.name + ' ' + run.backend.version); }

std::string shares(const std::vector<RunPair>& pairs) {
  std::map<std::string, std::map<std::string_view, std::pair<VerdictCounts, VerdictCounts>>> rows;
  for (const auto& [before, after] : pairs) {
    std::string title = labelOf(*before) + " -> " + labelOf(*after);
    if (before->backend.reportsSp != after->backend.reportsSp ||
        before->backend.reportsRegisters != after->backend.reportsRegisters)
      title += " (findings are compared on what both report)";
    auto& [first, second] = rows[title][before->arch->name];
    first.add(before->verdicts);
    second.add(after->verdicts);
  }
  std::string text;
  for (const auto& [title, byArch] : rows) {
    text += title + '\n';
    for (const auto& [arch, counts] : byArch) {
      const auto& [first, second] = counts;
      text += fmt::format("  {:8} PCs right {:>6} -> {:>6}   exact {:>6} -> {:>6}\n", arch,
                          share(first.pcsRight(), first.total()), share(second.pcsRight(), second.total()),
                          share(first[Verdict::exact], first.total()),
                          share(second[Verdict::exact], second.total()));
    }
  }
  return text;
}

// `tense` introduces the verdict that the other report has.
std::string listOf(std::string_view title, const std::vector<Change>& changes, std::string_view tense,
                   std::size_t limit) {
  if (changes.empty()) return "";
  std::string text = fmt::format("\n{}\n", title);
  for (const Change& change : std::span(changes).first(std::min(limit, changes.size()))) {
    const Finding& finding = *change.finding;
    text += fmt::format("  {}\n      ", finding.id.text());
    if (change.samples < finding.samples) text += withCommas(change.samples) + " of its ";
    text += counted(finding.samples, "sample");
    if (!change.where.empty()) text += ": " + shortened(change.where);
    if (change.sibling != nullptr && change.sibling->id.verdict != finding.id.verdict)
      text += fmt::format("; {} {}", tense, nameOf(change.sibling->id.verdict));
    text += '\n';
  }
  if (changes.size() > limit)
    text += fmt::format("  and {} more; --all lists them\n", withCommas(changes.size() - limit));
  return text;
}

// A line for each backend and architecture.
std::string casesOf(std::string_view title, const std::vector<const Run*>& runs) {
  if (runs.empty()) return "";
  std::map<std::string, std::vector<const Run*>> groups;
  for (const Run* run : runs) groups[fmt::format("{} on {}", labelOf(*run), run->arch->name)].push_back(run);
  std::string text = fmt::format("\n{}\n", title);
  for (const auto& [label, group] : groups) {
    text += fmt::format("  {}: {}{}\n", label, printable(group.front()->caseName),
                        group.size() > 1 ? " and " + counted(group.size() - 1, "other case") : "");
  }
  return text;
}

std::string limits(const ReportComparison& comparison) {
  std::vector<const Run*> unfinished;
  std::vector<const Run*> unlike;
  for (const auto& [before, after] : comparison.pairs) {
    for (const Run* run : {before, after}) {
      if (run->notChecked > 0) unfinished.push_back(run);
    }
    if (before->verdicts.total() + before->notChecked != after->verdicts.total() + after->notChecked)
      unlike.push_back(after);
  }
  return casesOf("Not compared: only in the first report", comparison.onlyBefore) +
         casesOf("Not compared: only in the second report", comparison.onlyAfter) +
         casesOf("Compared by function only: the recordings differ", unlike) +
         casesOf("Compared in part: the backend hung too often", unfinished);
}

}  // namespace

std::string comparisonText(const ReportComparison& comparison, std::size_t limit) {
  return shares(comparison.pairs) + listOf("Broke", comparison.broke, "was", limit) +
         listOf("Got worse", comparison.worse, "was", limit) +
         listOf("Fixed", comparison.fixed, "now", limit) +
         listOf("Got better", comparison.better, "now", limit) + limits(comparison) +
         fmt::format("\n{} broke, {} got worse, {} fixed, {} got better; {} compared.\n",
                     withCommas(comparison.broke.size()), withCommas(comparison.worse.size()),
                     withCommas(comparison.fixed.size()), withCommas(comparison.better.size()),
                     counted(comparison.pairs.size(), "run"));
}

}  // namespace unwindcheck
