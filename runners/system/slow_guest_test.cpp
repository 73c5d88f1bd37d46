// More guests that go wrong, which take longer to tell.
#include "system/guest_testing.hpp"

namespace unwindcheck {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(SlowGuest, TellsOfAProgramThatEndsTooEarly) {
  const std::string failure =
      failureOf(optionsFor("x86_64"), [](GuestMachine& guest) { ask(guest, "exit 3"); });
  EXPECT_THAT(failure, AllOf(HasSubstr("the program ended too early, with exit status 3"),
                             HasSubstr("  | last \\x1b[2J words")));
}

TEST(SlowGuest, GivesUpOnAProgramThatHangs) {
  GuestOptions options = optionsFor("i686");
  options.timeLimit = 60s;
  const std::string failure = failureOf(options, [](GuestMachine& guest) {
    EXPECT_EQ(ask(guest, "hello"), "hello");
    guest.receiveMessage();
  });
  EXPECT_THAT(failure, HasSubstr("it did not finish within 60 s"));
}

TEST(SlowGuest, ShowsWhereAKernelHangs) {
  GuestOptions options = optionsFor("aarch64");
  options.kernelArguments = {"rdinit=/none", "root=/dev/vda", "rootwait", "loglevel=7"};
  options.bootLimit = 30s;
  EXPECT_THAT(failureOf(options),
              AllOf(HasSubstr("did not come up within 30 s"), HasSubstr("Waiting for root device")));
}

}  // namespace
}  // namespace unwindcheck
