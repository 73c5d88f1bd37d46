// What the shadow stack must follow but cannot be a committed case, because no two runs are alike. Each
// program declares its chains, and `record` fails if they or any return are not as predicted.
#include "trace/test_program.hpp"

namespace unwindcheck {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class Follows : public testing::TestWithParam<const Arch*> {};
INSTANTIATE_TEST_SUITE_P(, Follows, everyArch(), archName);

TEST_P(Follows, TimerSignalsArriveAnywhere) {
  const TestProgram program(*GetParam(), R"(
    volatile int ticks;
    KEEP void handler(int s) { if (++ticks == 200) signal(SIGALRM, SIG_IGN); }
    KEEP void leaf(void) { EXPECT_CHAIN("leaf middle main ..."); }
    KEEP void middle(void) { leaf(); getppid(); }
    int main(void) {
      signal(SIGALRM, handler);
      setitimer(ITIMER_REAL, &(struct itimerval){{0, 3000}, {0, 3000}}, 0);
      while (ticks < 200) middle();
    })");
  EXPECT_THAT(chainsIn(program.recordWell()), Contains(ContainsRegex("^handler [^ ]+ leaf middle main ")));
}

TEST_P(Follows, PendingSignalsNestWithNoInstructionBetween) {
  const TestProgram program(*GetParam(), R"(
    KEEP void first(int s) { EXPECT_CHAIN("first ? ? ? ..."); }
    KEEP void second(int s) { EXPECT_CHAIN("second ? first ? ? ? ..."); }
    int main(void) {
      sigset_t all;
      sigfillset(&all);
      signal(SIGUSR1, first);
      signal(SIGUSR2, second);
      sigprocmask(SIG_BLOCK, &all, 0);
      raise(SIGUSR1);
      raise(SIGUSR2);
      sigprocmask(SIG_UNBLOCK, &all, 0);
    })");
  for (const char* tracer : {"plugin", "gdb"}) {
    EXPECT_THAT(chainsIn(program.recordWell({"--tracer", tracer})),
                Contains(ContainsRegex("^second .* sigprocmask main ")));
  }
}

TEST_P(Follows, ThreadsRaceAndUnwindToTheirExit) {
  const TestProgram program(*GetParam(), R"(
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    KEEP void work(void) { EXPECT_CHAIN("work worker ? ?"); }
    KEEP void* worker(void* exits) {
      for (int i = 0; i < 300; ++i) { pthread_mutex_lock(&lock); work(); pthread_mutex_unlock(&lock); }
      if (exits) pthread_exit(0);
      return 0;
    }
    int main(void) {
      pthread_t threads[8];
      for (long i = 0; i < 8; ++i) pthread_create(&threads[i], 0, worker, (void*)(i % 2));
      for (int i = 0; i < 8; ++i) pthread_join(threads[i], 0);
      EXPECT_CHAIN("main ...");
    })",
                            {});
  EXPECT_EQ(program.recordWell().info().threads, 9);
}

TEST_P(Follows, CoroutinesReuseAStackInsideMainsFrame) {
  const TestProgram program(*GetParam(), R"(
    ucontext_t home, away;
    KEEP void yield(void) { swapcontext(&away, &home); EXPECT_CHAIN("yield body ?"); }
    KEEP void body(void) { yield(); EXPECT_CHAIN("body ?"); }
    KEEP void run(void) { swapcontext(&home, &away); EXPECT_CHAIN("run main ..."); }
    int main(void) {
      char stack[16384];
      for (int i = 0; i < 3; ++i) {
        getcontext(&away);
        away.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
        away.uc_link = &home;
        makecontext(&away, body, 0);
        run();
        run();
      }
    })");
  EXPECT_GT(program.recordWell({"--every-instruction"}).info().betweenChains, 0);
}

TEST_P(Follows, SetcontextAndBuiltinLongjmpLeaveFrames) {
  const TestProgram program(*GetParam(), R"(
    ucontext_t context;
    void* buffer[5];
    volatile int rounds;
    KEEP void leave(void) { setcontext(&context); }
    KEEP void leap(void) { __builtin_longjmp(buffer, 1); }
    KEEP void after(void) { EXPECT_CHAIN("after run main ..."); }
    KEEP void run(void) {
      getcontext(&context);
      after();
      if (++rounds == 1) leave();
      if (rounds == 2) setcontext(&context);
      if (!__builtin_setjmp(buffer)) leap();
      after();
    }
    int main(void) { run(); })");
  EXPECT_GT(program.recordWell({"--every-instruction"}).info().betweenChains, 0);
}

TEST_P(Follows, ALibraryIsReplacedAtTheSameAddress) {
  const TestProgram one(*GetParam(), "KEEP int one(void) { return 1; } int run(void) { return one() + 1; }",
                        {"-shared", "-fPIC"});
  const TestProgram two(*GetParam(), "KEEP int two(void) { return 1; } int run(void) { return two() + 1; }",
                        {"-shared", "-fPIC"});
  const TestProgram program(*GetParam(),
                            fmt::format(R"(
    KEEP void use(const char* path) {{ void* library = dlopen(path, RTLD_LAZY); ((int (*)(void))dlsym(library, "run"))(); dlclose(library); }}
    int main(void) {{ use("{}"); use("{}"); }})",
                                        one.program.string(), two.program.string()),
                            {});
  const std::set<std::string> chains = chainsIn(program.recordWell());
  EXPECT_THAT(chains, Contains(StartsWith("one run use main ")));
  EXPECT_THAT(chains, Contains(StartsWith("two run use main ")));
}

TEST_P(Follows, ChildrenAndExecAreLeftOutAndNamed) {
  const TestProgram program(*GetParam(), R"(
    int main(void) {
      if (fork() == 0) _exit(0);
      if (vfork() == 0) _exit(0);
      while (wait(0) > 0) {}
      EXPECT_CHAIN("main ...");
      execl("/bin/true", "true", NULL);
    })");
  for (const char* tracer : {"plugin", "gdb"}) {
    const Recording recording = program.recordWell({"--tracer", tracer});
    EXPECT_THAT(recording.info().leftOut, Contains("2 child processes"));
    EXPECT_THAT(recording.info().leftOut, Contains(HasSubstr("execve")));
  }
}

TEST_P(Follows, ADeepRecursionStaysSmall) {
  const TestProgram program(*GetParam(), R"(
    KEEP int down(int n) { return n == 0 ? 0 : down(n - 1) ^ n; }
    int main(void) { down(20000); })");
  const Recording recording = program.recordWell();
  EXPECT_THAT(recording.info().leftOut, Contains(HasSubstr("--max-contexts")));
  EXPECT_LT(file_size(program.output), 2'000'000);
  std::size_t deepest = 0;
  for (EntryReader reader(recording); const Entry* entry = reader.next();) {
    deepest = std::max(deepest, entry->truth.chains[0].callers.size());
  }
  EXPECT_GT(deepest, 5000);
}

TEST_P(Follows, AWrongDeclarationIsAnError) {
  const TestProgram program(*GetParam(), R"(
    KEEP void leaf(void) { EXPECT_CHAIN("leaf other main ..."); }
    int main(void) { leaf(); })");
  expectRefusal(program.record(), R"(declares the chain "leaf other main ...", but it ran "leaf main )");
  EXPECT_FALSE(exists(program.output));
}

TEST_P(Follows, AnUnreachedDeclarationIsAnError) {
  const TestProgram program(*GetParam(), R"(
    void unused(void) { EXPECT_CHAIN("unused"); }
    int main(void) {})");
  expectRefusal(program.record(), "never ran");
}

TEST_P(Follows, AReturnThatLandsElsewhereIsAnError) {
  const TestProgram program(*GetParam(), R"(
    KEEP void elsewhere(void) { _exit(0); }
    KEEP void smash(void) { getppid(); ((void* volatile*)__builtin_frame_address(0))[1] = elsewhere; }
    int main(void) { smash(); })");
  for (const char* tracer : {"plugin", "gdb"}) {
    const CommandResult result = program.record({"--tracer", tracer});
    expectRefusal(result, "lost track");
    EXPECT_THAT(result.errors, ContainsRegex(R"(\(smash\+0x.*\(elsewhere\+0x0\).*returns to .*\(main\+)"));
    EXPECT_FALSE(exists(program.output));
  }
}

}  // namespace
}  // namespace unwindcheck
