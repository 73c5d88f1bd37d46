#include <fcntl.h>

#include <algorithm>

#include "benchmark/benchmarks.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "support/scratch_directory.hpp"
#include "support/text.hpp"
#include "trace/emulator.hpp"

namespace unwindcheck {
namespace {

// The slow ways take only the start of the program, where stacks are shallow, which flatters them.
constexpr int kSlowSteps = 4000;
constexpr int kRounds = 3;

double quickestRun(const std::function<void()>& work) {
  std::array<double, kRounds> seconds{};
  for (double& each : seconds) {
    const auto start = std::chrono::steady_clock::now();
    work();
    each = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  return std::ranges::min(seconds);
}

void runGdbScript(const Emulator& emulator, const std::string& program, int steps) {
  const ScratchDirectory scratch;
  const FileDescriptor nowhere = openFile("/dev/null", O_WRONLY);
  Command command = emulator.command({"-g", scratch / "stub"});
  command.output = command.errors = nowhere.get();
  ChildProcess qemu(command);
  while (!exists(scratch / "stub") && !qemu.waitFor(std::chrono::milliseconds(1))) {
  }
  writeFileAtomically(
      scratch / "script",
      asBytes(fmt::format(
          "target remote stub\nset $i = 0\nwhile $i < {}\nstepi\nbt\nset $i = $i + 1\nend\nkill\n", steps)));
  const CommandResult result =
      runCommand({{"gdb-multiarch", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-x", "script",
                   absolute(Path(program))},
                  scratch.path()});
  if (!result.status.succeeded()) throw Error("the gdb script failed: {}", result.errors);
}

// Instructions a second of the whole `record`, from its start to the finished file.
double recordingRate(const std::vector<std::string>& command, std::vector<std::string> options) {
  const ScratchDirectory scratch;
  options.insert(options.begin(), {toolPath(), "record", "-o", scratch / "out"});
  options.emplace_back("--");
  options.insert(options.end(), command.begin(), command.end());
  const double seconds = quickestRun([&] {
    if (const CommandResult result = runCommand({options}); !result.status.succeeded())
      throw Error("{}", result.errors);
  });
  return static_cast<double>(Recording(scratch / "out").info().instructions) / seconds;
}

}  // namespace

void measureRecording(const std::vector<std::string>& command) {
  const Emulator emulator({command});
  const double startUp = quickestRun([&] { runGdbScript(emulator, command[0], 0); });
  const double script =
      kSlowSteps / (quickestRun([&] { runGdbScript(emulator, command[0], kSlowSteps); }) - startUp);
  const auto print = [script](std::string_view way, double rate) {
    fmt::print("  {}: {} instructions/s: {:.1f} times\n", way, withCommas(static_cast<std::uint64_t>(rate)),
               rate / script);
  };
  print("gdb script, less its start-up", script);
  print("record --tracer gdb",
        recordingRate(command, {"--tracer", "gdb", "--stop-after", std::to_string(kSlowSteps)}));
  print("record --tracer plugin", recordingRate(command, {"--tracer", "plugin"}));
}

}  // namespace unwindcheck
