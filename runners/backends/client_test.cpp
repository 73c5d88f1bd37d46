#include "backends/built_in.hpp"

#include "support/testing.hpp"
#include "support/wire.hpp"

namespace unwindcheck {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Address kFirstPc = 0x1000;
constexpr Address kStack = 0x7000'0000;

struct Seen {
  Outcome outcome;
  std::vector<Address> pcs;
  bool cutOff;
  std::string detail;
};

class Client : public ::testing::Test {
 protected:
  Client() {
    const std::string file = readFile(FAULTY_BACKEND);
    // Any ELF file will do: the samples lie outside it.
    layouts_.push_back({{{std::make_shared<ElfImage>("image", Bytes(file.begin(), file.end()))}}});
  }

  const Arch& arch() const { return layouts_[0].modules[0].image->arch(); }

  BackendSession start(std::vector<std::string> command, BackendOptions options = {.timeout = 60s}) const {
    return {{"trial", std::move(command)}, arch(), 0, layouts_, options};
  }

  BackendSession faulty(const std::string& mode, std::size_t culprit,
                        BackendOptions options = {.timeout = 60s}) const {
    return start({FAULTY_BACKEND, mode, "--pc", std::to_string(kFirstPc + culprit)}, options);
  }

  // A chain of frame records in which every PC is kFirstPc + number.
  Sample sample(std::size_t number, std::size_t callers = 2) const {
    Sample result{.regions = {{.start = kStack}}};
    result.registers[arch().pc] = kFirstPc + number;
    result.registers[arch().sp] = result.registers[arch().framePointer] = kStack;
    WireWriter stack;
    for (std::size_t i = 1; i <= callers; ++i) {
      stack.fixed(i < callers ? kStack + 16 * i : 0);
      stack.fixed(kFirstPc + number);
    }
    result.regions[0].bytes.assign(stack.bytes().begin(), stack.bytes().end());
    return result;
  }

  static std::vector<Seen> flush(BackendSession& session) {
    std::vector<Seen> seen;
    session.flush([&](std::size_t index, const Answer& answer) {
      EXPECT_EQ(index, seen.size());
      seen.push_back({answer.outcome, {}, answer.cutOff, std::string(answer.detail)});
      for (const Frame& frame : answer.frames) seen.back().pcs.push_back(frame.pc);
    });
    return seen;
  }

  // Asks for samples `first` on. Returns the numbers of those that failed, and checks the others' answers.
  std::vector<std::size_t> failures(BackendSession& session, std::size_t first, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) session.add(0, sample(first + i), 10);
    const std::vector<Seen> seen = flush(session);
    EXPECT_EQ(seen.size(), count);
    std::vector<std::size_t> failed;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (seen[i].outcome == Outcome::answered) {
        EXPECT_EQ(seen[i].pcs, std::vector(3, kFirstPc + first + i));
      } else {
        failed.push_back(first + i);
        failure_ = seen[i];
      }
    }
    return failed;
  }

  std::vector<Layout> layouts_;
  Seen failure_{};
};

TEST_F(Client, ABatchLargerThanThePipesDoesNotDeadlock) {
  BackendSession session = start({FAULTY_BACKEND, "none"});
  EXPECT_EQ(session.identity(), (BackendIdentity{"faulty", "1", true, true}));
  EXPECT_THAT(failures(session, 0, 30'000), IsEmpty());
}

TEST_F(Client, ACrashCostsItsOwnSampleWhereverItIsInABatch) {
  for (const std::size_t culprit : {20, 21, 30, 39}) {
    BackendSession session = faulty("crashes", culprit);
    EXPECT_THAT(failures(session, 0, 20), IsEmpty());
    EXPECT_THAT(failures(session, 20, 20), ElementsAre(culprit));
    EXPECT_EQ(failure_.outcome, Outcome::crash);
    EXPECT_EQ(failure_.detail, "the backend ended with signal SIGSEGV (its last words: about to crash)");
    EXPECT_THAT(failures(session, 40, 20), IsEmpty());
  }
}

TEST_F(Client, WritingToADeadBackendDoesNotKillUs) {
  BackendSession session = faulty("exits", 3);
  EXPECT_THAT(failures(session, 0, 5000), ElementsAre(3));
  EXPECT_THAT(failure_.detail, HasSubstr("exit status 0"));
}

TEST_F(Client, EverySampleMayCrash) {
  BackendSession session = start({FAULTY_BACKEND, "crashes"});
  EXPECT_THAT(failures(session, 0, 3), ElementsAre(0, 1, 2));
  EXPECT_THAT(failures(session, 3, 1), ElementsAre(3));
}

TEST_F(Client, AFailureThatDoesNotRepeatStillCounts) {
  BackendSession session = start({FAULTY_BACKEND, "crashes", "--nth", "10"});
  EXPECT_THAT(failures(session, 0, 10), IsEmpty());
  EXPECT_THAT(failures(session, 10, 5), ElementsAre(10));
  EXPECT_THAT(failure_.detail, AllOf(HasSubstr("SIGSEGV"), HasSubstr("did not do so again")));
}

TEST_F(Client, AHangCostsItsOwnSampleAndNoiseIsNoProgress) {
  for (const char* mode : {"hangs", "hangs-noisily"}) {
    BackendSession session = faulty(mode, 7, {.timeout = 1s});
    EXPECT_THAT(failures(session, 0, 12), ElementsAre(7));
    EXPECT_EQ(failure_.outcome, Outcome::timeout);
    EXPECT_THAT(failure_.detail, HasSubstr("no answer for 1 s"));
  }
}

TEST_F(Client, ABatchMayTakeLongerThanTheTimeout) {
  BackendSession session = start({FAULTY_BACKEND, "slow"}, {.timeout = 1s});
  EXPECT_THAT(failures(session, 0, 60), IsEmpty());
}

TEST_F(Client, PrintingDoesNoHarm) {
  BackendSession session = start({FAULTY_BACKEND, "noisy"});
  EXPECT_THAT(failures(session, 0, 5), IsEmpty());
}

TEST_F(Client, AMalformedAnswerIsACrash) {
  BackendSession session = faulty("garbage", 4);
  EXPECT_THAT(failures(session, 0, 9), ElementsAre(4));
  EXPECT_EQ(failure_.outcome, Outcome::crash);
  EXPECT_THAT(failure_.detail, HasSubstr("malformed answer"));
}

TEST_F(Client, OnlyAChainOverTheLimitIsCutOff) {
  BackendSession session = faulty("loops", 1);
  session.add(0, sample(0), 3);
  session.add(0, sample(1), 50);
  const std::vector<Seen> seen = flush(session);
  EXPECT_EQ(seen.at(0).pcs.size(), 3);
  EXPECT_FALSE(seen.at(0).cutOff);
  EXPECT_EQ(seen.at(1).pcs.size(), 50);
  EXPECT_TRUE(seen.at(1).cutOff);
}

TEST_F(Client, AChainMayBeAHundredThousandFramesDeep) {
  for (const char* name : {"frame-pointer", "libdw"}) {
    BackendSession session = start(builtInBackend(name, arch()).command);
    for (std::size_t i = 0; i < 2; ++i) session.add(0, sample(i, 100'000), 200'000);
    EXPECT_TRUE(flush(session).at(1).pcs == std::vector(100'001, kFirstPc + 1)) << name;
  }
}

TEST_F(Client, CachesAreDroppedWhereAsked) {
  BackendSession session = start({FAULTY_BACKEND, "stale-cache"});
  for (std::size_t i = 0; i < 4; ++i) {
    if (i == 2) session.dropCaches();
    session.add(0, sample(i), 10);
  }
  std::vector<std::size_t> depths;
  for (const Seen& seen : flush(session)) depths.push_back(seen.pcs.size());
  EXPECT_THAT(depths, ElementsAre(3, 1, 3, 1));
}

TEST_F(Client, ABackendThatCannotStartIsAnError) {
  const auto shell = [&](const char* script, std::chrono::milliseconds patience = 60s) {
    return [=, this] { start({"sh", "-c", script}, {.helloTimeout = patience}); };
  };
  EXPECT_THAT([&] { start({"/no/such/backend"}); }, failsWith("no such executable"));
  EXPECT_THAT(
      shell("echo first >&2; echo no licence >&2; exit 3"),
      failsWith("backend trial did not start: it ended with exit status 3 (its last words: no licence)"));
  EXPECT_THAT(shell("echo Welcome; exec sleep 60"), failsWith("does not follow docs/backend-protocol.md"));
  EXPECT_THAT(shell("exec sleep 60", 100ms), failsWith("no answer for 0.1 s"));
}

TEST_F(Client, ARefusalIsAnErrorWithItsReason) {
  const BackendSpec spec = builtInBackend("libunwind", archNamed("i686"));
  EXPECT_THAT([&] { BackendSession(spec, archNamed("aarch64"), 0, layouts_); },
              failsWith("backend libunwind refuses aarch64: this libunwind is built for i686"));
}

TEST_F(Client, AnUnknownNameListsTheBuiltInBackends) {
  EXPECT_THAT([&] { builtInBackend("../libdw", arch()); }, failsWith("choose from frame-pointer, "));
}

}  // namespace
}  // namespace unwindcheck
