#include "source/perf_backend.hpp"

#include <elf.h>

#include "arch/execution.hpp"
#include "backends/built_in.hpp"
#include "support/child_process.hpp"
#include "support/install_layout.hpp"

namespace unwindcheck {

BackendSpec perfBackend(const Path& program) {
  const std::optional<Path> found = findProgram(program);
  if (!found)
    throw Error("'{}' is not an executable file; name a perf, such as tools/perf/perf", program.string());
  BackendSpec spec{"perf", {libraryDirectory() / "backends/perf/adapter"}};
  // Anything else may be a script that starts perf.
  if (const std::string file = readFile(*found); file.starts_with(ELFMAG)) {
    const Arch& host = ElfImage(*found, {file.begin(), file.end()}).arch();
    if (host.name != machineHost()) {
      const Execution& execution = executionOf(host);
      spec.command.insert(spec.command.end(), {"--slow", fmt::format("qemu-{}", execution.qemuName), "-L",
                                               fmt::format("/usr/{}", execution.triplet)});
      spec.host = host.name;
      spec.isUnusualHost = true;
    }
  }
  spec.command.push_back(*found);
  return spec;
}

}  // namespace unwindcheck
