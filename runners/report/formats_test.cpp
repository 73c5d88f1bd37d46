// Each format, as read by a real parser.
#include "report/hostile_results.hpp"
#include "report/json_reader.hpp"
#include "report/json_report.hpp"
#include "report/report_files.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string outputOn(const std::string& text, std::vector<std::string> command) {
  const MemoryFile file(asBytes(text));
  command.push_back(file.path());
  const CommandResult result = runCommand({command});
  EXPECT_TRUE(result.status.succeeded()) << result.errors;
  return result.output;
}

TEST(JsonReader, LosesNothing) {
  const Results written = hostileResults(3);
  const Results read = parseJsonReport("\xef\xbb\xbf" + jsonReport(written) + "\r\n", "r.json");
  ASSERT_EQ(read.runs.at(0).findings.size(), 3U);
  EXPECT_EQ(read.runs[0].findings[2].id, written.runs[0].findings[2].id);
  EXPECT_EQ(read.runs[0].findings[2].failures, written.runs[0].findings[2].failures);
  EXPECT_EQ(jsonReport(read), jsonReport(written));
}

TEST(JsonReader, RefusesWhatIsNoReport) {
  const std::string good = jsonReport(hostileResults());
  const auto with = [&](std::string_view from, std::string_view to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  for (const auto& row :
       std::map<std::string, std::string>{{"", "r.json is not a usable report"},
                                          {good.substr(0, 100), "ends too early"},
                                          {"<html>", "not JSON"},
                                          {"[1]", "'schema' is missing"},
                                          {with(": 1,", ": 2,"), "schema 2"},
                                          {with("\"samples\":1", "\"samples\":-1"), "'samples'"},
                                          {with("\"samples\":1", "\"samples\":2"), "add up"},
                                          {with("\"new\"", "\"old\""), "no status"},
                                          {with("\"h\"", "\"g\""), "belongs to no run"}})
    EXPECT_THAT([&] { parseJsonReport(row.first, "r.json"); }, failsWith(row.second));
}

TEST(JunitReport, KeepsTextAndFailsWhatTheGateFails) {
  Results results = hostileResults();
  const auto query = [&](const char* path, bool strict = false) {
    return outputOn(junitReport(results, strict), {"xmllint", "--xpath", path});
  };
  EXPECT_THAT(query("string(//testcase/@name)"), HasSubstr(kHostile.substr(0, kHostile.find('\n'))));
  EXPECT_THAT(query("string(//failure)"), HasSubstr("\\x0a# \\x01\\x1b\xef\xbf\xbd"));
  EXPECT_EQ(query("count(//failure) + sum(//@failures)"), "2\n");
  results.runs[0].findings[0].status = Status::known;
  EXPECT_EQ(query("count(//failure | //error)"), "0\n");
  EXPECT_EQ(query("count(//failure)", true), "1\n");
  results.runs[0].notChecked = 1;
  EXPECT_EQ(query("count(//error)"), "1\n");
}

TEST(MarkdownReport, KeepsTextAndStaysShort) {
  const Results results = hostileResults(5000);
  const std::string text = markdownReport(results, Summary(results), false);
  EXPECT_LT(text.size(), 50'000U);
  EXPECT_THAT(text, HasSubstr("FAILED\n\n5,000 new findings"));
  EXPECT_THAT(text, HasSubstr("more, in the HTML"));
  const std::string html = outputOn(text, {"cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink"});
  EXPECT_THAT(html, HasSubstr("listed for <code>&lt;/script&gt;&lt;img"));
  EXPECT_THAT(html, HasSubstr("]]&gt;&amp;amp;`|\\|``[a](b)@all\\x0a# \\x01\\x1b\xef\xbf\xbd"));
  EXPECT_THAT(html, HasSubstr("<td>i686</td>"));
  for (const char* markup : {"<img", "<a ", "<h1"}) EXPECT_THAT(html, Not(HasSubstr(markup)));
}

TEST(HtmlReport, HoldsNoMarkupFromTheResults) {
  const Results results = hostileResults();
  EXPECT_THAT(htmlReport(results, Summary(results), false), Not(HasSubstr("<img")));
}

}  // namespace
}  // namespace unwindcheck
