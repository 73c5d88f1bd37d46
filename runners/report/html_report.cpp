#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "report/host_table.hpp"
#include "report/json_report.hpp"
#include "report/packing.hpp"
#include "report/page_text.hpp"
#include "report/report_files.hpp"

namespace unwindcheck {

std::string htmlReport(const Results& results, const Summary& summary, bool strict) {
  std::vector<std::string> listings;
  listings.reserve(results.listings.size());
  for (const auto& [key, packed] : results.listings)
    listings.push_back(jsonString(key) + ':' + jsonString(packed));
  std::vector<std::string> limits = limitsOf(results);
  for (std::string& limit : limits) limit = jsonString(limit);
  std::string data = fmt::format(
      R"({{"outcome":"{}","counts":"{}","shard":"{}","verdicts":["{}"],"report":"{}","listings":{{{}}},"limits":[{}],"hosts":{}}})",
      nameOf(summary.outcome(strict)), summary.counts(strict),
      results.shard ? fmt::format("{}/{}", results.shard->shard.index, results.shard->shard.count) : "",
      fmt::join(kVerdictNames, R"(",")"), packForPage(jsonReport(results, false)), fmt::join(listings, ",\n"),
      fmt::join(limits, ","), jsonString(hostTables(results)));
  // Only this character can end a script element.
  boost::replace_all(data, "<", "\\u003c");
  return boost::replace_first_copy(std::string(kPageText), "{{data}}", data);
}

}  // namespace unwindcheck
