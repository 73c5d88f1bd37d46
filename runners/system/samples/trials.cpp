#include "system/samples/trials.hpp"

#include <algorithm>

#include "backends/kernel-replay/answers.hpp"
#include "recording/live_answers.hpp"
#include "recording/reader.hpp"
#include "support/install_layout.hpp"
#include "system/samples/real_recording.hpp"

namespace unwindcheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBackend = "kernel-perf";

struct GuestCase {
  TrialCase id;
  Path program;
};

Path caseFolder(const Arch& arch) { return shareDirectory() / "guest-cases" / arch.name; }

// "signal/plain@linux", and "signal/plain@linux-x86_64" for a 32-bit task of that kernel.
std::vector<GuestCase> casesFor(const Arch& kernel) {
  std::vector<GuestCase> cases;
  for (const Arch* arch : allArchs()) {
    if (arch != &kernel && arch->widerKernel != kernel.name) continue;
    const std::string variant = arch == &kernel ? "@linux" : fmt::format("@linux-{}", kernel.name);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(caseFolder(*arch))) {
      if (entry.is_directory()) continue;
      cases.push_back({{arch, entry.path().lexically_relative(caseFolder(*arch)).string() + variant}, entry});
    }
  }
  std::ranges::sort(cases, {}, &GuestCase::program);
  return cases;
}

std::vector<Path> programsOf(std::span<const GuestCase> cases) {
  std::vector<Path> programs;
  for (const GuestCase& each : cases) programs.push_back(each.program);
  return programs;
}

// A user callchain is PERF_CONTEXT_USER, the PC, and the return addresses.
void keepCallchains(const SteppedRun& run, std::span<const PerfRecord* const> records,
                    const Path& recordingFile) {
  kernel::AnswerFile file{std::string(kBackend), kernel::seriesOf(run.kernelRelease)};
  const Recording recording(recordingFile);
  EntryReader entries(recording);
  for (const PerfRecord* record : records) {
    kernel::Answer answer{.pcs = record->callchain,
                          .sampleKey = kernel::keyOf(*run.arch, entries.next()->sample)};
    if (!answer.pcs.empty() && answer.pcs[0] == PERF_CONTEXT_USER) answer.pcs.erase(answer.pcs.begin());
    file.answers.push_back(std::move(answer));
  }
  writeFileAtomically(liveAnswersOf(recordingFile, kBackend), kernel::encode(std::move(file)));
}

void sampleCases(const KernelImage& kernel, std::span<const GuestCase> cases, const Path& folder) {
  SteppingGuest guest(kernel, programsOf(cases));
  for (const auto& [id, program] : cases) {
    const Path output = folder / fmt::format("{}.{}.ucr", id.name, id.arch->name);
    fs::create_directories(output.parent_path());
    try {
      const SteppedRun run = guest.run(program, samplingEvent(*kernel.arch));
      keepCallchains(run, writeRealRecording(run, id.name, output), output);
    } catch (const GuestFailure&) {
      throw;
    } catch (const Error& error) {
      throw Error("{} on {}: {}", id.name, id.arch->name, error.what());
    }
  }
}

}  // namespace

Path guestCaseProgram(const Arch& arch, std::string_view name) { return caseFolder(arch) / name; }

std::vector<Trial> realSampleTrials() {
  std::vector<Trial> trials;
  for (const Arch* arch : allArchs()) {
    const std::vector<GuestCase> cases = casesFor(*arch);
    Trial& trial = trials.emplace_back(Trial{
        .name = "user-samples", .arch = arch, .liveBackends = {std::string(kBackend)}, .userSpace = true});
    for (const GuestCase& each : cases) trial.cases.push_back(each.id);
    trial.inputs = [arch, cases] {
      std::vector<Path> inputs = programsOf(cases);
      inputs.push_back(guestProgram(*arch, "stepping-agent"));
      return inputs;
    };
    trial.run = [cases](const KernelImage& kernel, const Path& folder) {
      sampleCases(kernel, cases, folder);
    };
  }
  return trials;
}

}  // namespace unwindcheck
