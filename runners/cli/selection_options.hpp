// What `check` and `bisect` share: which recordings are asked about, and how.
#pragma once

#include <sched.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "judge/engine.hpp"
#include "support/error.hpp"
#include "system/tier.hpp"

namespace unwindcheck {

// Takes one value each time it is given, so that a RECORDING may follow.
template <typename Value>
CLI::Option* addValue(CLI::App& command, const char* name, Value& value, const char* type, const char* help) {
  return command.add_option(name, value, help)->allow_extra_args(false)->type_name(type);
}

inline unsigned usableProcessors() {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
}

struct SelectionOptions {
  std::vector<std::string> recordings;
  std::vector<std::string> archs;
  std::vector<std::string> cases;
  std::string tier = "quick";
  std::optional<std::string> kernel;
  bool everyOrder = false;
  bool everySample = false;
  unsigned jobs = usableProcessors();
  double timeout = std::chrono::duration<double>(BackendOptions().timeout).count();

  void addTo(CLI::App& command) {
    CLI::Option* given =
        command.add_option("RECORDING", recordings, "Files or folders; by default, the shipped corpus");
    addValue(command, "--arch", archs, "ARCH", "Only recordings of this architecture");
    addValue(command, "--case", cases, "GLOB", "Only these cases, such as 'signal/*'");
    command.add_option("--tier", tier, "How much of the shipped corpus")
        ->check(CLI::IsMember({"quick", "full", "system"}))
        ->capture_default_str()
        ->excludes(given);
    addValue(command, "--kernel", kernel, "IMAGE", "The system tier with this build of Linux")
        ->excludes(given);
    command.add_flag("--every-order", everyOrder,
                     "Also ask cold and shuffled, as is done for the committed recordings");
    command.add_flag("--every-sample", everySample, "Give slow backends all samples, not their subset");
    addValue(command, "-j,--jobs", jobs, "N",
             "Recordings to check at once; by default, one for each processor")
        ->check(CLI::Range(1, 1024).description(""));
    addValue(command, "--timeout", timeout, "SECONDS", "How long a backend may take over one sample")
        ->check(CLI::Range(0.001, 86400.0).description(""))
        ->capture_default_str();
  }

  RecordingFilter filter() const {
    if (kernel && tier == "full") throw Error("--kernel is for the system tier; leave --tier full out");
    return {{recordings.begin(), recordings.end()}, kernel ? Tier::system : tierNamed(tier), archs, cases};
  }

  // Those of the system tier are made now, as far as `backends` need them.
  std::vector<SelectedRecording> select(const std::vector<std::string>& backends,
                                        std::set<CaseNotRun>* notRun = nullptr) const {
    if (filter().tier != Tier::system) return selectRecordings(filter());
    return recordSystemTier({filter(), kernel, backends, jobs, notRun});
  }

  EngineOptions engine() const {
    if (std::isnan(timeout)) throw Error("--timeout takes a number of seconds");
    const auto limit = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(timeout));
    return {.jobs = jobs,
            .backend = {limit},
            .otherOrders = everyOrder ? OtherOrders::all : OtherOrders::committed,
            .subsetFor = everySample ? SubsetFor::none : SubsetFor::slow};
  }
};

}  // namespace unwindcheck
