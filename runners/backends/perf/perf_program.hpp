// A perf binary, and the folder in which it gets its input.
#pragma once

#include "formats/perf_data.hpp"
#include "support/child_process.hpp"
#include "support/scratch_directory.hpp"

namespace unwindcheck {

class PerfProgram {
 public:
  // `command` runs perf, perhaps under an emulator. Throws if it is something else.
  explicit PerfProgram(std::vector<std::string> command);

  // "6.1": a stable update keeps its baseline.
  const std::string& version() const { return version_; }
  // Otherwise with libunwind, or with nothing.
  bool unwindsWithLibdw() const { return unwindsWithLibdw_; }

  PerfImages& images() { return images_; }
  // Runs `perf script` on the samples that `write` adds.
  CommandResult script(const PerfDataOptions& options, std::size_t frameLimit,
                       const std::function<void(PerfDataWriter&)>& write);

 private:
  CommandResult run(const std::vector<std::string>& arguments) const;

  std::vector<std::string> command_;
  std::string version_;
  bool unwindsWithLibdw_ = false;
  ScratchDirectory scratch_;
  OutputFolder folder_{scratch_.path()};
  PerfImages images_{folder_, scratch_.path()};
};

// How a run of perf ended, with the first line of its errors.
std::string describeFailure(const CommandResult& result);

}  // namespace unwindcheck
