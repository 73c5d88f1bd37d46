// `record` as a user meets it: its limits, and all that can be wrong with its input.
#include <elf.h>
#include <fcntl.h>

#include <csignal>
#include <thread>

#include "support/install_layout.hpp"
#include "trace/test_program.hpp"

namespace unwindcheck {
namespace {

using testing::Contains;
using testing::HasSubstr;

const Arch& someArch() { return archNamed("aarch64"); }

// How many processes have `program` on their command line.
int processesRunning(const Path& program) {
  int count = 0;
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    try {
      count += readFile(process.path() / "cmdline").find(program.string()) != std::string::npos ? 1 : 0;
    } catch (const Error&) {
      continue;
    }
  }
  return count;
}

bool becomes(const Path& program, int count) {
  for (int attempt = 0; attempt < 1000 && processesRunning(program) != count; ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return processesRunning(program) == count;
}

void expectCleanRefusal(const TestProgram& program, const std::vector<std::string>& options,
                        const std::string& cause) {
  expectRefusal(program.record(options), cause);
  EXPECT_FALSE(exists(program.output));
  EXPECT_EQ(processesRunning(program.program), 0);
}

void patch(const Path& file, std::size_t offset, const std::string& bytes) {
  writeAll(openFile(file, O_WRONLY).get(), asBytes(readFile(file).replace(offset, bytes.size(), bytes)));
}

TEST(Record, RefusesWhatIsNoProgram) {
  const TestProgram program(someArch(), "int main(void) {}");
  patch(program.program, offsetof(Elf64_Ehdr, e_machine), {EM_SPARCV9, 0});
  expectCleanRefusal(program, {}, "unknown architecture (64-bit ELF machine 43)");
  patch(program.program, 0, "#!/bin/sh\n");
  expectCleanRefusal(program, {}, "is not an ELF file");
  std::filesystem::remove(program.program);
  expectCleanRefusal(program, {}, "there is no program");
  expectCleanRefusal(TestProgram(someArch(), "int x;", {"-c"}), {}, "link it first");
}

TEST(Record, RefusesACutProgram) {
  const TestProgram program(someArch(), "int main(void) {}");
  resize_file(program.program, 5000);
  expectCleanRefusal(program, {}, "cut short");
}

TEST(Record, NamesAMissingOrWrongQemu) {
  const TestProgram program(someArch(), "int main(void) {}");
  expectCleanRefusal(program, {"--qemu", "/no/such/qemu"}, "install qemu-user");
  expectCleanRefusal(program, {"--qemu", "qemu-i386"}, "is not qemu-aarch64");
}

TEST(Record, NamesAMissingSysroot) {
  const TestProgram program(someArch(), "int main(void) {}", {});
  expectCleanRefusal(program, {"--sysroot", "/no/such/root"}, "is not a directory");
  expectCleanRefusal(program, {"--sysroot", program.scratch.path()}, "which is not in the sysroot");
}

TEST(Record, NamesAMissingLibrary) {
  const TestProgram library(someArch(), "int used(void) { return 0; }",
                            {"-shared", "-Wl,-soname,libgone.so"});
  const TestProgram program(someArch(), "int used(void); int main(void) { return used(); }",
                            {library.program});
  const CommandResult result = program.record();
  EXPECT_EQ(result.status.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("ended in the dynamic linker"));
  EXPECT_FALSE(exists(program.output));
}

TEST(Record, GivesUpOnAProgramThatNeverEnds) {
  for (const char* body : {"for (;;) {}", "for (;;) pause();"}) {
    const TestProgram program(someArch(), fmt::format("int main(void) {{ {} }}", body));
    expectCleanRefusal(program, {"--timeout", "1", "--tracer", "plugin"}, "did not end within 1 s");
    expectCleanRefusal(program, {"--timeout", "1", "--tracer", "gdb"}, "did not end within 1 s");
  }
}

TEST(Record, KeepsTheStartOfAProgramThatNeverEnds) {
  const TestProgram program(someArch(), "int main(void) { for (;;) getppid(); }");
  for (const char* tracer : {"plugin", "gdb"}) {
    ASSERT_TRUE(program.record({"--stop-after", "500", "--tracer", tracer}).status.succeeded());
    const Recording recording(program.output);
    EXPECT_EQ(recording.info().instructions, 500);
    EXPECT_THAT(recording.info().leftOut, Contains(HasSubstr("--stop-after")));
  }
}

TEST(Record, LeavesNoQemuWhenInterruptedOrKilled) {
  const TestProgram program(someArch(), "int main(void) { for (;;) {} }");
  for (const int signal : {SIGTERM, SIGKILL}) {
    const ScratchDirectory temporary;
    ChildProcess tool({{"env", "TMPDIR=" + temporary.path().string(), toolPath(), "record", "-o",
                        program.output, program.program}});
    ASSERT_TRUE(becomes(program.program, 2));
    kill(tool.pid(), signal);
    EXPECT_EQ(tool.wait().signal, signal);
    EXPECT_TRUE(becomes(program.program, 0));
    EXPECT_FALSE(exists(program.output));
    EXPECT_TRUE(signal == SIGKILL || is_empty(temporary.path()));
  }
}

TEST(Record, KeepsAnOlderRecordingWhenItFails) {
  const TestProgram program(someArch(), "int main(void) { for (;;) {} }");
  writeFileAtomically(program.output, asBytes("older"));
  expectRefusal(program.record({"--timeout", "0.2"}), "did not end");
  EXPECT_EQ(readFile(program.output), "older");
}

TEST(Record, NeverOverwritesTheProgram) {
  const TestProgram program(someArch(), "int main(void) {}");
  expectRefusal(runTool({"record", "-o", program.program, "--", program.program}), "the program itself");
}

TEST(Record, KeepsTheRunOfAProgramThatCrashes) {
  const TestProgram program(someArch(),
                            "KEEP void crash(void) { *(volatile int*)8 = 0; } int main(void) { crash(); }");
  for (const char* tracer : {"plugin", "gdb"}) {
    ASSERT_TRUE(program.record({"--tracer", tracer}).status.succeeded());
    const Recording recording(program.output);
    EXPECT_EQ(recording.info().ending, "signal SIGSEGV");
    EXPECT_THAT(chainsIn(recording), Contains(testing::StartsWith("crash main ")));
  }
}

TEST(Record, LeavesTheProgramItsDescriptors) {
  const TestProgram program(someArch(), R"(
    int main(void) {
      int ends[2];
      for (int i = 3; i < 1000; ++i) close(i);
      if (pipe(ends) != 0 || ends[0] != 3) return 1;
      for (int i = 5; i < 256; ++i) dup2(ends[1], i);
      for (int i = 4; i < 256; ++i) close(i);
      EXPECT_CHAIN("main ...");
      char stray;
      return read(ends[0], &stray, 1);
    })");
  EXPECT_GT(program.recordWell().info().samples, 0);
}

TEST(Record, PassesArgumentsUntouched) {
  const TestProgram program(someArch(), R"(
    int puts(const char*);
    int main(int count, char** words) { while (*++words) puts(*words); })");
  const CommandResult result = runTool({"record", "--name=", "-o", program.output, "--", program.program,
                                        "[a-z]", "[]", "[1, 2]", "--name=", "", "-o", "--", "a\x01"});
  EXPECT_EQ(result.output, "[a-z]\n[]\n[1, 2]\n--name=\n\n-o\n--\na\x01\n");
  EXPECT_EQ(Recording(program.output).info().name, "program");
  EXPECT_THAT(runTool({"show", program.output, "--sample", "010"}).output, HasSubstr("\nsample 10:"));
  expectRefusal(runTool({"show", program.output, "--sample", "-1"}), "not a whole number");
}

TEST(Record, CountsEveryInstructionAsKeptOrLeftOut) {
  const TestProgram program(someArch(), "int main(void) {}");
  const RecordingInfo all = program.recordWell({"--every-instruction"}).info();
  EXPECT_EQ(all.samples, all.instructions);
  EXPECT_THAT(all.leftOut, testing::IsEmpty());
  const RecordingInfo few = program.recordWell({"--max-samples", "100"}).info();
  EXPECT_EQ(few.samples, 100);
  EXPECT_THAT(few.leftOut, Contains(HasSubstr("after the first 100 samples")));
}

TEST(Record, TheGdbTracerRefusesThreads) {
  const TestProgram program(someArch(), R"(
    void* idle(void* unused) { return 0; }
    int main(void) { pthread_t thread; pthread_create(&thread, 0, idle, 0); })");
  expectCleanRefusal(program, {"--tracer", "gdb"}, "use --tracer plugin");
}

TEST(Record, FallsBackToGdbWhenQemuHasNoPlugins) {
  const TestProgram program(someArch(), "int main(void) {}");
  const Path wrapper = program.scratch / "qemu";
  writeFileAtomically(wrapper, asBytes(R"(#!/bin/sh
    case "$*" in *-plugin*) echo "qemu: unknown option 'plugin'" >&2; exit 1;; esac
    exec /usr/bin/qemu-aarch64 "$@")"));
  permissions(wrapper, std::filesystem::perms::owner_all);
  expectCleanRefusal(program, {"--qemu", wrapper, "--tracer", "plugin"}, "unknown option 'plugin'");
  EXPECT_EQ(program.recordWell({"--qemu", wrapper}).info().tracer, "gdb");
}

TEST(Show, PrintsTheChainOfEachSample) {
  const TestProgram program(someArch(), "KEEP void leaf(void) {} int main(void) { leaf(); }");
  program.recordWell();
  EXPECT_THAT(runTool({"show", program.output}).output,
              testing::ContainsRegex("#0 0x[0-9a-f]+ leaf\\+0x0 [^\n]*\n  #1 0x[0-9a-f]+ main\\+"));
}

}  // namespace
}  // namespace unwindcheck
