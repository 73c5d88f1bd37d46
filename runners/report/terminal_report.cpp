#include "report/terminal_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "report/host_table.hpp"
#include "report/progress.hpp"
#include "report/trouble_spots.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kNewShown = 10;
constexpr std::size_t kFixedShown = 5;
constexpr std::size_t kWidth = 60;

enum class Style { bold = 1, red = 31, green = 32, yellow = 33 };

struct Row {
  std::string name;
  bool repeatsUsualHost = true;
  const BackendIdentity* backend = nullptr;
  std::map<std::string_view, Totals> byArch;
};

class Page {
 public:
  Page(const Results& results, const Summary& summary, const TerminalOptions& options)
      : results_(results), summary_(summary), options_(options) {
    for (const Run& run : results.runs) {
      Row& row = rows_[printable(run.label() + ' ' + run.backend.version)];
      row.name = run.label();
      row.backend = &run.backend;
      // The usual host comes first.
      const bool hasUsualHost = rows_.contains(printable(run.backend.name + ' ' + run.backend.version));
      row.repeatsUsualHost &= run.isUnusualHost && hasUsualHost && run.hostDependent.empty();
      row.byArch[run.arch->name].add(run);
    }
    for (const auto& [label, row] : rows_) {
      labelWidth_ = std::max(labelWidth_, label.size());
      for (const auto& [arch, totals] : row.byArch)
        columns_[arch] =
            std::max(columns_[arch], totals.verdicts.total() + totals.notChecked + totals.outsideSubset);
    }
  }

  std::string write() && {
    if (!rows_.empty()) writeTable();
    writeLimits();
    text_ += hostTables(results_);
    writeTroubleSpots();
    writeList("New findings (#frame,registers=sample numbers)", summary_.fresh, kNewShown, describeNew);
    if (!summary_.fresh.empty()) text_ += "  `unwindcheck explain ID` shows one in full.\n";
    writeList("Fixed (--update-baseline takes them out)", summary_.stale, kFixedShown, describeStale);
    text_ += '\n';
    for (const std::string& note : options_.notes) text_ += printable(note) + '\n';
    writeClosingLine();
    return std::move(text_);
  }

 private:
  template <typename... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...);
  }

  std::string styled(Style style, std::string_view text) const {
    return options_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text)
                           : std::string(text);
  }

  void writeTable() {
    add("{:{}}", "", labelWidth_);
    for (const auto& [arch, samples] : columns_) text_ += styled(Style::bold, fmt::format("{:>19}", arch));
    add("\n{:{}}", "", labelWidth_);
    for (std::size_t i = 0; i < columns_.size(); ++i) add("{:>11}{:>8}", "PCs right", "exact");
    for (const auto& [label, row] : rows_) {
      add("\n{:{}}", label, labelWidth_);
      for (const auto& [arch, samples] : columns_) {
        const VerdictCounts counts =
            row.byArch.contains(arch) ? row.byArch.at(arch).verdicts : VerdictCounts();
        add("{:>11}{:>8}", share(counts.pcsRight(), counts.total()),
            share(counts[Verdict::exact], counts.total()));
      }
    }
    add("\n{:{}}", "samples", labelWidth_);
    for (const auto& [arch, samples] : columns_) add("{:>19}", withCommas(samples));
    text_ += '\n';
  }

  // What the shares do not cover.
  void writeLimits() {
    for (const std::string& line : limitsOf(results_)) add("{}\n", printable(line));
    std::uint64_t betweenChains = 0;
    for (const auto& [label, row] : rows_) {
      std::uint64_t between = 0;
      for (const auto& [arch, totals] : row.byArch) {
        between += totals.betweenChains;
        if (totals.notChecked == 0) continue;
        add("{}\n", styled(Style::red, fmt::format("{} hung {} times on {}: {} not checked.", label,
                                                   totals.verdicts[Verdict::timeout], arch,
                                                   counted(totals.notChecked, "sample"))));
      }
      betweenChains = std::max(betweenChains, between);
    }
    if (betweenChains > 0)
      add("{} between two chains, where either is right.\n", counted(betweenChains, "sample"));
  }

  void writeTroubleSpots() {
    std::string lines;
    for (const auto& [label, row] : rows_) {
      if (row.repeatsUsualHost) continue;
      std::string name = printable(row.name);
      for (const TroubleSpot& spot : troubleSpots(results_, row.name)) {
        const FindingId& id = spot.example->id;
        std::vector<std::string_view> words = registerNames(*id.arch, spot.example->registers);
        words.insert(words.begin(), nameOf(id.verdict));
        lines += fmt::format(
            "{:{}}{:>9}  {}, leaving {} ({}, {})\n", std::exchange(name, ""), labelWidth_,
            withCommas(spot.samples), fmt::join(words, " "),
            spot.functions == 1 ? shortened(id.function, kWidth) : counted(spot.functions, "function"),
            id.arch->name, nameOf(id.cause));
      }
    }
    if (!lines.empty())
      add("\n{}\n{}", styled(Style::bold, "Where they go wrong most (samples, and whose fault)"), lines);
  }

  void writeList(std::string_view title, std::span<const Finding* const> findings, std::size_t limit,
                 std::string (*describeOne)(const Finding&, std::size_t width)) {
    if (findings.empty()) return;
    add("\n{}\n", styled(Style::bold, title));
    for (const Finding* finding : findings.first(std::min(limit, findings.size())))
      add("  {}\n      {}\n", finding->id.text(), describeOne(*finding, kWidth));
    if (findings.size() > limit)
      add("  and {} more; --json FILE lists them all, and --backend, --arch and --case narrow the run\n",
          withCommas(findings.size() - limit));
  }

  void writeClosingLine() {
    constexpr std::array kStyles{Style::green, Style::red, Style::yellow};
    const Conclusion outcome = summary_.outcome(options_.strict);
    add("{}: {}\n", styled(kStyles[static_cast<std::size_t>(outcome)], nameOf(outcome)),
        summary_.counts(options_.strict));
  }

  const Results& results_;
  const Summary& summary_;
  const TerminalOptions& options_;
  std::map<std::string, Row> rows_;
  // The number of samples of each architecture.
  std::map<std::string_view, std::uint64_t> columns_;
  std::size_t labelWidth_ = std::string_view("samples").size();
  std::string text_;
};

}  // namespace

std::string terminalReport(const Results& results, const Summary& summary, const TerminalOptions& options) {
  return Page(results, summary, options).write();
}

bool wantsColour(int descriptor) {
  const char* noColour = std::getenv("NO_COLOR");
  return isTerminal(descriptor) && (noColour == nullptr || *noColour == '\0');
}

}  // namespace unwindcheck
