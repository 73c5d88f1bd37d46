#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "report/json_report.hpp"
#include "report/report_files.hpp"
#include "support/wording.hpp"

namespace unwindcheck {
namespace {

constexpr std::size_t kWidth = 200;

// One line that XML 1.0 takes as text, in an element or an attribute.
std::string xml(std::string_view text) {
  std::string line = validUtf8(printable(text));
  for (const auto& [from, to] : {std::pair("&", "&amp;"),
                                 {"<", "&lt;"},
                                 {">", "&gt;"},
                                 {"\"", "&quot;"},
                                 {"\xef\xbf\xbe", "\\ufffe"},
                                 {"\xef\xbf\xbf", "\\uffff"}})
    boost::replace_all(line, from, to);
  return line;
}

std::string linesOn(const Finding& finding) {
  return fmt::format("{}\n    {}\n{}", xml(finding.id.text()),
                     xml(finding.isNew() ? describeNew(finding, kWidth) : describeStale(finding, kWidth)),
                     finding.reason.empty() ? "" : "    listed for: " + xml(finding.reason) + '\n');
}

class Suite {
 public:
  void add(const std::string& name, const Run& run, bool strict) {
    std::string lines;
    std::size_t count = 0;
    for (const Finding& finding : run.findings) {
      if (!finding.isNew() && !(strict && finding.isStale())) continue;
      lines += linesOn(finding);
      ++count;
    }
    if (count > 0) {
      addCase(name, run.caseName, failure(counted(count, "finding") + " against the baseline", lines));
    } else if (run.notChecked > 0) {
      ++errors_;
      addCase(name, run.caseName,
              fmt::format(R"(<error message="{} not checked: the backend hung"/>)",
                          counted(run.notChecked, "sample")));
    } else {
      addCase(name, run.caseName, "");
    }
  }

  void addFixed(const std::string& name, const Finding& finding) {
    addCase(name, finding.id.text(), failure("gone; --update-baseline takes it out", linesOn(finding)));
  }

  void addSkipped(const std::string& name, const std::string& what, const std::string& reason) {
    addCase(name, what, fmt::format(R"(<skipped message="{}"/>)", xml(reason)));
  }

  std::string text(const std::string& name) const {
    return fmt::format(
        " <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n{} </testsuite>\n", xml(name),
        tests_, failures_, errors_, cases_);
  }

 private:
  std::string failure(std::string_view message, std::string_view lines) {
    ++failures_;
    return fmt::format(R"(<failure message="{}">{}</failure>)", message, lines);
  }

  void addCase(std::string_view suite, std::string_view name, std::string_view content) {
    ++tests_;
    cases_ += fmt::format("  <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", xml(suite), xml(name),
                          content);
  }

  std::string cases_;
  std::size_t tests_ = 0;
  std::size_t failures_ = 0;
  std::size_t errors_ = 0;
};

}  // namespace

std::string junitReport(const Results& results, bool strict) {
  std::map<std::string, Suite> suites;
  for (const Run& run : results.runs) {
    const std::string name = fmt::format("{}.{}", run.label(), run.arch->name);
    suites[name].add(name, run, strict);
  }
  for (const UnsupportedPair& pair : results.unsupported) {
    const std::string name = fmt::format("{}.{}", withHost(pair.backend, pair.host), pair.arch);
    suites[name].addSkipped(name, "unsupported", pair.reason);
  }
  for (const auto& [arch, caseName, reason] : results.notRun)
    suites["not-run." + arch].addSkipped("not-run." + arch, caseName, reason);
  for (const Finding& finding : strict ? std::span(results.fixed) : std::span<const Finding>()) {
    const std::string name =
        fmt::format("{}.{}", withHost(unescape(finding.id.backend), finding.id.host), finding.id.arch->name);
    suites[name].addFixed(name, finding);
  }
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"unwindcheck\">\n";
  for (const auto& [name, suite] : suites) text += suite.text(name);
  return text + "</testsuites>\n";
}

}  // namespace unwindcheck
