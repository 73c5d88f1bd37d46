#include "judge/shell_words.hpp"
#include "support/testing.hpp"

namespace unwindcheck {
namespace {

using testing::HasSubstr;
using testing::Not;

CommandResult doctorOn(const std::vector<std::string>& command) {
  return runTool({"doctor", "--backend-command", joinShellWords(command)});
}

TEST(Manners, OfAPoliteBackendAreGoodOnEveryArchitecture) {
  const CommandResult result = doctorOn({RUDE_BACKEND});
  EXPECT_EQ(result.status.code, 0);
  for (const std::string arch : {"aarch64", "i686", "x86_64"})
    EXPECT_THAT(result.output, HasSubstr("ok       " + arch + ": rude 1 keeps to the protocol"));
}

TEST(Manners, DoNotDependOnUnwindingWell) {
  EXPECT_EQ(doctorOn({FAULTY_BACKEND, "off-by-one"}).status.code, 0);
}

TEST(Manners, AllowSomeArchitecturesToBeUnsupportedButNotAll) {
  const CommandResult some = doctorOn({RUDE_BACKEND, "only-32-bit"});
  EXPECT_EQ(some.status.code, 0);
  EXPECT_THAT(some.output, HasSubstr("x86_64 is unsupported: not built in"));
  EXPECT_EQ(doctorOn({RUDE_BACKEND, "unsupported"}).status.code, 2);
}

TEST(Manners, NeedAProgramThatSpeaks) {
  EXPECT_THAT(doctorOn({"true"}).output, HasSubstr("hello: it ended with exit status 0"));
  expectRefusal(doctorOn({"./no-such-adapter"}), "no-such-adapter");
  expectRefusal(runTool({"doctor", "--backend-command", " "}), "empty");
}

struct Rudeness {
  std::string mistake;
  std::string diagnosis;

  friend std::ostream& operator<<(std::ostream& out, const Rudeness& rudeness) {
    return out << rudeness.mistake;
  }
};

using Mistake = testing::TestWithParam<Rudeness>;

TEST_P(Mistake, IsNamed) {
  const CommandResult result = doctorOn({RUDE_BACKEND, GetParam().mistake});
  EXPECT_EQ(result.status.code, 2);
  EXPECT_THAT(result.output, HasSubstr("BROKEN   aarch64: " + GetParam().diagnosis));
  EXPECT_THAT(result.output, Not(HasSubstr("i686")));
}

INSTANTIATE_TEST_SUITE_P(
    Each, Mistake,
    testing::ValuesIn(std::vector<Rudeness>{
        {"refuses", "hello: it refuses (not today)"},
        {"other-version", "hello: its identity is malformed: the other side speaks protocol version 2"},
        {"banner", "stray output:"},
        {"chatters", "stray output:"},
        {"stays", "exit at end of input: it still runs"},
        {"exits-badly", "exit at end of input: it ended with exit status 3"},
        {"answers-layout", "layouts: it sent a message that nothing had asked for"},
        {"keeps-layout", "layouts: after a second layout it answers otherwise"},
        {"dies-on-drop", "drop caches: it ended with exit status 1"},
        {"drops-too-much", "drop caches: after dropping its caches it answers otherwise"},
        {"no-answer", "answers: it gave no answer"},
        {"holds-answers", "holding answers back:"},
        {"counts-from-1", "serials: an answer has the serial 1, not 0"},
        {"restarts-serials", "serials: an answer has the serial 0, not"},
        {"no-frame-0", "frame 0: an answer starts at"},
        {"limit-without-frame-0", "frame limit: it gave 2 frames"},
        {"no-cut-off", "frame limit: it left out frames"},
    }));

}  // namespace
}  // namespace unwindcheck
