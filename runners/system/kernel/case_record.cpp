#include "system/kernel/case_record.hpp"

#include <algorithm>

#include "recording/live_answers.hpp"
#include "recording/writer.hpp"
#include "system/kernel/orc.hpp"
#include "system/trial.hpp"

namespace unwindcheck::kernel {
namespace {

// How many frames the answer has right before it leaves the chain; nothing if it is all right.
std::optional<std::size_t> rightFrames(const Arch& arch, const Sample& sample, const Chain& chain,
                                       const Answer& answer) {
  std::vector<Address> golden{sample.registers[arch.pc]};
  for (std::size_t number = 1; number <= chain.callers.size(); ++number)
    golden.push_back(chain.frame(number).pc);
  if (golden == answer.pcs) return std::nullopt;
  return std::ranges::mismatch(golden, answer.pcs).in1 - golden.begin();
}

bool isRight(const Arch& arch, const Entry& entry, const Answer& answer) {
  return answer.warning.empty() && std::ranges::any_of(entry.truth.chains, [&](const Chain& chain) {
           return !rightFrames(arch, entry.sample, chain, answer);
         });
}

// Tells a table that misleads from an unwinder that does not follow its table.
void blameTables(Session& session, CaseRecord& record) {
  const Arch& arch = session.facts().arch;
  const std::optional<OrcTable> table = OrcTable::locate(session.symbols(), session.stub());
  if (!table) return;
  session.inspect(table->start(), [&] {
    for (auto& [entry, bpf, perf] : record.observations) {
      const Sample& sample = entry.sample;
      for (Answer* answer : {&bpf, perf ? &*perf : nullptr}) {
        if (answer == nullptr || isRight(arch, entry, *answer)) continue;
        const auto fit = [&](const Chain& each) {
          return rightFrames(arch, sample, each, *answer).value_or(0);
        };
        const Chain& chain = *std::ranges::max_element(entry.truth.chains, {}, fit);
        const std::size_t right = fit(chain);
        if (right == 0) continue;
        const Frame* caller = right <= chain.callers.size() ? &chain.frame(right) : nullptr;
        Frame left = right > 1 ? chain.frame(right - 1) : frameOf(arch, sample.registers);
        if (right == 1) left.kind = FrameKind::interrupted;
        answer->detail += "; " + table->assess(arch, left, caller);
      }
    }
  });
}

}  // namespace

bool Observation::isRight(const Arch& arch) const {
  return kernel::isRight(arch, entry, bpf) && (!perf || kernel::isRight(arch, entry, *perf));
}

Answer answerOf(const RawChain& chain, std::string_view source) {
  if (chain.error != 0) {
    return {.detail = fmt::format("{} failed: {}", source,
                                  std::generic_category().message(static_cast<int>(chain.error)))};
  }
  return {chain.pcs, fmt::format("from {}", source)};
}

std::vector<std::string> warningsIn(const Harvest& harvest) {
  std::vector<std::string> warnings = harvest.log;
  std::erase_if(warnings, [](const std::string& message) { return !message.starts_with("WARNING: "); });
  return warnings;
}

void saveCase(Session& session, CaseRecord record, const Path& folder) {
  if (record.observations.empty()) return noteNotRun(folder, record.name, "no instruction was sampled");
  const Arch& arch = session.facts().arch;
  RecordingInfo info{.name = record.name,
                     .tracer = std::string(kKernelTracer),
                     .emulator = session.machine().description(),
                     .ending = "returned to user space",
                     .instructions = record.instructions,
                     .threads = record.observations.back().entry.thread + 1,
                     .returnsChecked = record.returnsChecked,
                     .leftOut = record.leftOut,
                     .images = {"[kernel]"},
                     .layouts = {{{}}}};
  if (!hasEventingIps(info)) blameTables(session, record);

  const std::string version = seriesOf(session.machine().kernelRelease());
  AnswerFile bpfFile{"kernel-bpf", version};
  AnswerFile perfFile{"kernel-perf", version};
  RecordingWriter writer(arch);
  std::map<std::uint64_t, const Observation*> byKey;
  for (const Observation& observation : record.observations) {
    writer.add(observation.entry);
    const std::uint64_t key = keyOf(arch, observation.entry.sample);
    if (byKey.emplace(key, &observation).first->second->bpf.pcs != observation.bpf.pcs)
      throw Error("in {}, the kernel gave two chains for the same registers and stack", record.name);
    const auto keep = [&](const Answer& answer, AnswerFile& file) {
      file.answers.emplace_back(answer).sampleKey = key;
      // So that a wrong PC has a name too.
      for (const Address pc : answer.pcs) session.code().functionAt(pc);
    };
    keep(observation.bpf, bpfFile);
    if (observation.perf) keep(*observation.perf, perfFile);
  }
  writer.addImage(session.code().image(arch));

  const Path path = folder / (record.name + ".ucr");
  create_directories(path.parent_path());
  writer.save(info, path);
  for (const AnswerFile* file : {&bpfFile, &perfFile}) {
    if (!file->answers.empty()) writeFileAtomically(liveAnswersOf(path, file->backend), encode(*file));
  }
}

}  // namespace unwindcheck::kernel
