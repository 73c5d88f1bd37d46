#include <bitset>

#include "judge/finding_id.hpp"
#include "judge/sample_set.hpp"
#include "judge/shell_words.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using ::testing::ElementsAre;

SampleSet setOf(std::bitset<7> members) {
  SampleSet set;
  for (const int sample : {3, 0, 6, 1, 5, 2, 4}) {
    if (members[sample]) set.add(sample);
  }
  return set;
}

TEST(SampleSet, JoinsRangesInAnyOrder) {
  EXPECT_EQ(SampleSet::parse("9,3-5,20,4-7,8,1").text(), "1,3-9,20");
  EXPECT_EQ(SampleSet::parse("1,3-9").size(), 8);
}

TEST(SampleSet, AgreesWithBitsOnEveryPairOfSmallSets) {
  for (unsigned one = 0; one < 128; ++one) {
    for (unsigned other = 0; other < 128; ++other) {
      SampleSet set = setOf(one);
      ASSERT_EQ(set.without(setOf(other)), setOf(one & ~other)) << one << ' ' << other;
      set.add(setOf(other));
      ASSERT_EQ(set, setOf(one | other)) << one << ' ' << other;
    }
  }
}

TEST(FindingId, IsOneHarmlessShellWordAndReadsBack) {
  for (const std::string name :
       {"main", "libc.so.6:.plt", "[anonymous]", "=anonymous", "$(id) \"*\n%41\xff"}) {
    const FindingId id{escapeName("my:backend"), &archNamed("i686"), escapeName("a case"),
                       escapeFunction(name),     Verdict::overrun,   Cause::tableWrong};
    EXPECT_EQ(joinShellWords({id.text()}), id.text());
    EXPECT_EQ(FindingId::parse(id.text()), id);
    EXPECT_EQ(unescape(id.function), name);
    EXPECT_FALSE(id.isPattern());
  }
}

TEST(ShellWords, SplitAsInAShellAndExpandNothing) {
  EXPECT_THAT(splitShellWords(R"( a\ b 'c "d\' "e \" \x"f '' $HOME *;)"),
              ElementsAre("a b", R"(c "d\)", R"(e " \xf)", "", "$HOME", "*;"));
  EXPECT_THAT([] { splitShellWords("a 'b"); }, failsWith("not closed"));
  const std::vector<std::string> words{"it's", "", "a b"};
  EXPECT_EQ(splitShellWords(joinShellWords(words)), words);
}

}  // namespace
}  // namespace unwindcheck
