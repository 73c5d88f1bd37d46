#include "judge/baseline_store.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

const std::string kTidy = R"(# About this file.
format = 1
recordings = [
  "mine",
]

# About this reason.
[[known]]
reason = """
It loses \"rbx\".
# Not a comment."""
findings = [
  "b:x86_64:c/*:*:missing-register:unwinder sp,rbx",  # Beside.
  # Above.
  "b:x86_64:c/one:f:wrong-register:unwinder #1,rbx=3-7,9 #2,sp,rbx=8",
]
# The end.
)";

std::string tidied(const std::string& text) { return formatBaseline(parseBaseline(text, "b.toml")); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

TEST(Baseline, KeepsItsTextAndComments) { EXPECT_EQ(tidied(kTidy), kTidy); }

TEST(Baseline, ReadsTheSameWithCrlfAndAByteOrderMark) {
  EXPECT_EQ(tidied("\xef\xbb\xbf" + replaced(kTidy, "\n", "\r\n")), kTidy);
}

TEST(Baseline, ReadsTheSameInAnotherOrder) {
  EXPECT_EQ(tidied("format=1\n[[known]]\nfindings=['b:AMD64:c:g:overrun:unwinder  #2=5,4 #1=1', "
                   "'b:i386:c:f:overrun:unwinder']\nreason='r'"),
            "format = 1\n\n[[known]]\nreason = \"r\"\nfindings = [\n  \"b:i686:c:f:overrun:unwinder\",\n"
            "  \"b:x86_64:c:g:overrun:unwinder #1=1 #2=4-5\",\n]\n");
}

TEST(Baseline, NamesTheFileAndLineOfEachMistake) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"format = 1", "format = '1'", ":2: the format is a plain number"},
      {"format = 1", "format = 2", ":2: this unwindcheck reads only"},
      {"format = 1", "", ":1: this is not a baseline"},
      {"recordings", "recording", ":3: unknown key 'recording'"},
      {"[[known]]", "[[knwon]]", ":8: unknown key 'knwon'"},
      {"[[known]]", "[known]", ":8: 'known' must be a list"},
      {"findings", "finding", ":12: unknown key 'finding'"},
      {"wrong-register", "wrong-registers", ":15: unknown verdict"},
      {"wrong-register", "exact", ":15: 'exact' is not"},
      {"unwinder #", "table #", ":15: unknown cause"},
      {"x86_64:c/one", "vax:c/one", ":15: unknown architecture"},
      {"#1,rbx", "#1,x19", ":15: unknown register"},
      {"3-7", "7-3", ":15: the range 7-3"},
      {"3-7", "3-", ":15: '' is not"},
      {":f:", ":f*:", ":15: sample numbers go neither"},
      {":f:", ":[f]:", ":15: in '[f]', write '[' as %5B"},
      {":f:", ":", ":15: 'b:x86_64:c/one:wrong-register:unwinder' does not have the form"},
      {"c/*:*:missing", "c/one:f:wrong",
       ":15: b:x86_64:c/one:f:wrong-register:unwinder is listed on line 13"},
      {"=8\",", "=8,", ":15: "},
  };
  for (const auto& mistake : mistakes)
    EXPECT_THAT([&] { tidied(replaced(kTidy, mistake[0], mistake[1])); }, failsWith("b.toml" + mistake[2]));
}

// The reference reader also decides the causes, so a fault of its own would pass for a wrong table. Hence
// each committed sample that it does not get exactly right needs a reason that says what is wrong there.
TEST(ShippedBaselines, AccountForEveryTableThatTheReferenceReaderCallsWrong) {
  const Path path = shippedBaselineFolder() / "reference-1.toml";
  std::size_t accountedFor = 0;
  for (const ReasonGroup& group : parseBaseline(readFile(path), path).groups) {
    for (const BaselineEntry& entry : group.entries) {
      EXPECT_NE(entry.id.cause, Cause::unwinder) << entry.text();
      if (entry.pinned.empty() || entry.id.cause == Cause::tableMissing) continue;
      EXPECT_NE(group.reason, sentenceOf(entry.id.cause)) << entry.text();
      ++accountedFor;
    }
  }
  EXPECT_GT(accountedFor, 0);
}

TEST(ShippedBaselines, AreSmallAndExplainEveryFinding) {
  if (!is_directory(shippedBaselineFolder())) FAIL() << shippedBaselineFolder() << " is missing";
  for (const Path& path : std::filesystem::directory_iterator(shippedBaselineFolder())) {
    SCOPED_TRACE(path);
    const std::string text = readFile(path);
    EXPECT_LE(text.size(), kMaxBaselineBytes);
    for (const ReasonGroup& group : parseBaseline(text, path).groups) {
      EXPECT_NE(group.reason.find_first_not_of(" \t\n"), std::string::npos) << "a reason is empty";
      EXPECT_THAT(group.reason, ::testing::Not(::testing::HasSubstr(kUnexplained)));
    }
  }
}

}  // namespace
}  // namespace unwindcheck
