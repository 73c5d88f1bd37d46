#include <sys/resource.h>

#include <algorithm>

#include "backends/libdw/adapter.hpp"
#include "backends/module_files.hpp"
#include "benchmark/benchmarks.hpp"
#include "judge/judge.hpp"
#include "recording/reader.hpp"
#include "support/child_process.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {
namespace {

constexpr int kRounds = 5;

// Of this process and of all that it has waited for.
double processorSeconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

double quickestOf(const std::function<void()>& work) {
  std::array<double, kRounds> seconds{};
  for (double& each : seconds) {
    const double start = processorSeconds();
    work();
    each = processorSeconds() - start;
  }
  return std::ranges::min(seconds);
}

// Reads the samples and unwinds them in this process, and looks at no answer.
void bareLoop(const Recording& recording) {
  const std::vector<Layout> layouts = recording.loadLayouts();
  ModuleFiles files;
  std::vector<AddressSpace> spaces;
  spaces.reserve(layouts.size());
  for (const Layout& layout : layouts) spaces.emplace_back(files.describe(layout));
  const std::unique_ptr<Adapter> adapter =
      makeLibdwAdapter({&recording.arch(), recording.info().signatureMask});
  std::size_t layout = layouts.size();
  FrameSink sink;
  EntryReader reader(recording);
  while (const Entry* entry = reader.next()) {
    if (std::exchange(layout, entry->layout) != entry->layout) adapter->setLayout(spaces[layout]);
    sink.start(frameLimitFor(entry->truth));
    adapter->unwind(entry->sample, sink);
  }
}

void wholeCheck(const Recording& recording) {
  const CommandResult result =
      runCommand({{toolPath(), "check", "--backend", "libdw", "--", recording.path()}});
  if (result.status.signal != 0 || result.status.code > 1) throw Error("check failed: {}", result.errors);
}

}  // namespace

void measureChecking(const Path& path) {
  const Recording recording(path);
  const double scale = 1e6 / static_cast<double>(recording.info().samples);
  const double bare = scale * quickestOf([&] { bareLoop(recording); });
  const double whole = scale * quickestOf([&] { wholeCheck(recording); });
  fmt::print("  check, {} samples: {:.2f} us each, bare libdw {:.2f} us: {:.2f} times\n",
             recording.info().samples, whole, bare, whole / bare);
}

}  // namespace unwindcheck
