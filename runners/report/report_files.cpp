#include "report/report_files.hpp"

#include "report/json_report.hpp"
#include "support/error.hpp"

namespace unwindcheck {

void ReportFiles::requireUsable(std::span<const std::string> inputs) const {
  const auto identityOf = [](const Path& path) {
    return is_other(path) ? path : weakly_canonical(absolute(path));
  };
  std::map<Path, std::string> taken;
  for (const std::string& input : inputs) {
    if (!input.empty()) taken[identityOf(input)] = input;
  }
  for (const auto& [option, file] :
       {std::pair("--json", json), {"--junit", junit}, {"--markdown", markdown}, {"--html", html}}) {
    if (!file) continue;
    if (file->empty()) throw Error("a file name is empty; name a file");
    if (*file == "-") throw Error("{} takes a file; for standard output, name /dev/stdout", option);
    requireWritable(*file);
    const auto [other, isNew] = taken.emplace(identityOf(*file), fmt::format("the report of {}", option));
    if (!isNew) throw Error("{} would overwrite {}; name another file", option, other->second);
  }
}

void ReportFiles::write(const Results& results, const Summary& summary, bool strict) const {
  if (json) writeFileAtomically(*json, asBytes(jsonReport(results)));
  if (junit) writeFileAtomically(*junit, asBytes(junitReport(results, strict)));
  if (markdown) writeFileAtomically(*markdown, asBytes(markdownReport(results, summary, strict)));
  if (html) writeFileAtomically(*html, asBytes(htmlReport(results, summary, strict)));
}

}  // namespace unwindcheck
