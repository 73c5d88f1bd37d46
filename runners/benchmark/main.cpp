// unwindcheck-benchmark [PROGRAM [ARG...]]
// Times recording and checking PROGRAM; by default, the case libc/qsort_printf on every architecture.
#include "benchmark/benchmarks.hpp"
#include "support/error.hpp"
#include "support/scratch_directory.hpp"
#include "trace/record.hpp"

namespace unwindcheck {
namespace {

void measure(const std::vector<std::string>& command) {
  const ScratchDirectory scratch;
  const RecordingInfo info = record({.launch = {command}, .output = scratch / "distinct"});
  record({.launch = {command}, .output = scratch / "every", .limits = {.everyInstruction = true}});
  fmt::print("{} on {}, {} instructions\n", info.name, info.arch->name, info.instructions);
  measureRecording(command);
  measureChecking(scratch / "distinct");
  measureChecking(scratch / "every");
  std::fflush(stdout);
}

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) try {
  using namespace unwindcheck;
  handleInterrupts();
  if (argc > 1) {
    measure({argv + 1, argv + argc});
  } else {
    for (const Arch* arch : allArchs())
      measure({Path(UNWINDCHECK_CASE_PROGRAMS) / arch->name / "libc/qsort_printf"});
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "unwindcheck-benchmark: %s\n", error.what());
  return 2;
}
