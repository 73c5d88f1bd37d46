// Usage: backend-perf [--slow] COMMAND...
// Has the perf that COMMAND runs unwind each batch of samples, as `perf script` on a perf.data file.
#include <cstdlib>

#include "backends/module_images.hpp"
#include "backends/perf/conventions.hpp"
#include "backends/perf/forms.hpp"
#include "backends/sdk/adapter.hpp"

namespace unwindcheck {
namespace {

struct Task {
  const Sample* sample;
  FrameSink* frames;
  Form form;
};

class PerfAdapter : public Adapter {
 public:
  PerfAdapter(const Target& target, std::vector<std::string> command, Pace pace)
      : target_(target), pace_(pace), perf_(std::move(command)), style_(probe(perf_, *target.arch)) {}

  BackendIdentity identity() const override {
    return {.name = perf_.unwindsWithLibdw() ? "perf-libdw" : "perf",
            .version = perf_.version(),
            .pace = pace_,
            .seesPerfWindow = true};
  }

  void setLayout(const AddressSpace& space) override {
    layout_ = images_.layoutOf(space);
    walker_.emplace(*target_.arch, target_.signatureMask);
    conventions_.emplace(layout_, perf_.images(), *walker_, style_, perf_.unwindsWithLibdw());
  }

  void unwindAll(std::span<const Sample> samples, std::span<FrameSink> sinks) override {
    FormChooser chooser(*target_.arch, *walker_);
    // A file has one kernel.
    std::map<const Arch*, std::vector<Task>> files;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Form form = chooser.choose(layout_, samples[i], sinks[i].limit());
      files[form.kernel].push_back({&samples[i], &sinks[i], form});
    }
    for (const auto& [kernel, tasks] : files) run(tasks);
  }

 private:
  void run(std::span<const Task> tasks) {
    const CommandResult result = script(tasks);
    if (result.status.succeeded()) {
      const std::vector<PrintedChain> chains = parseScriptOutput(result.output, tasks.size());
      for (std::size_t i = 0; i < tasks.size(); ++i) answer(tasks[i], chains[i]);
    } else if (tasks.size() == 1) {
      tasks[0].frames->crashed(fmt::format("with {}, {}", tasks[0].form.describe(), describeFailure(result)));
    } else {
      // What perf had buffered is lost with it, so its output does not tell which sample it died of.
      run(tasks.first(tasks.size() / 2));
      run(tasks.subspan(tasks.size() / 2));
    }
  }

  CommandResult script(std::span<const Task> tasks) {
    PerfDataOptions options{target_.arch, tasks[0].form.kernel, "sample"};
    for (const RegisterChoice choice : kRegisterChoices)
      options.masks.push_back(perfMask(*options.arch, *options.kernel, choice));
    std::size_t frameLimit = 0;
    for (const Task& task : tasks) frameLimit = std::max(frameLimit, task.frames->limit());
    return perf_.script(options, frameLimit + 1, [&](PerfDataWriter& writer) {
      for (std::size_t i = 0; i < tasks.size(); ++i)
        writer.add(layout_, *tasks[i].sample, {.number = i, .event = tasks[i].form.event});
    });
  }

  void answer(const Task& task, const PrintedChain& chain) {
    task.frames->explain("shown with " + task.form.describe());
    for (const Address pc : conventions_->pcsOf(*task.sample, chain)) {
      if (!task.frames->add({.pc = pc})) return;
    }
  }

  Target target_;
  Pace pace_;
  PerfProgram perf_;
  AddressStyle style_;
  ModuleImages images_;
  Layout layout_;
  // It picks forms and tells signal frames apart. No answer comes from it.
  std::optional<cfi::Walker> walker_;
  std::optional<Conventions> conventions_;
};

}  // namespace
}  // namespace unwindcheck

int main(int argc, char** argv) {
  using namespace unwindcheck;
  std::vector<std::string> command(argv + 1, argv + argc);
  const Pace pace = !command.empty() && command.front() == "--slow" ? Pace::slow : Pace::batched;
  if (pace == Pace::slow) command.erase(command.begin());
  // The user's settings could turn chains round, or fetch other tables.
  setenv("PERF_CONFIG", "/dev/null", 1);
  unsetenv("DEBUGINFOD_URLS");
  return serve([&](const Target& target) {
    if (command.empty()) throw Error("name the perf to run");
    return std::make_unique<PerfAdapter>(target, command, pace);
  });
}
