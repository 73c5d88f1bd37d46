#include "system/kernel/entry_family.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "recording/live_answers.hpp"
#include "support/text.hpp"
#include "system/kernel/case_record.hpp"
#include "system/kernel/interrupter.hpp"
#include "system/trial.hpp"

namespace unwindcheck::kernel {
namespace {

constexpr std::string_view kNoFrameRecord = "no-frame-record";

std::string caseName(const Arch& arch, Sweep sweep, std::string_view variant = "") {
  std::vector<std::string_view> variants;
  if (kernelFactsOf(arch).sweepsIsolation) variants.emplace_back(sweep.isolated ? "pti" : "nopti");
  if (!variant.empty()) variants.push_back(variant);
  std::string_view workload = sweep.workload == Workload::syscall ? "syscall" : "page-fault";
  if (sweep.workload == Workload::badPointer) workload = "fault-in-syscall";
  return fmt::format("kernel-entry/{}{}{}", workload, variants.empty() ? "" : "@", fmt::join(variants, "-"));
}

// The frame pointer is still, or again, the caller's.
bool lacksFrameRecord(const Arch& arch, const Entry& entry) {
  const Chain& chain = entry.truth.chains[0];
  const auto slot = std::ranges::find(arch.calleeSaved, arch.framePointer) - arch.calleeSaved.begin();
  return !chain.callers.empty() && chain.frame(1).saved[slot] == entry.sample.registers[arch.framePointer];
}

class Sweeper {
 public:
  Sweeper(Session& session, Interrupter& interrupter, Sweep sweep)
      : session_(session), facts_(session.facts()), interrupter_(interrupter), sweep_(sweep) {}

  void record(const Path& folder) {
    const Harvest harvest =
        session_.run({sweep_.workload}, [this](KernelStepper& stepper) { follow(stepper); });
    const std::vector<Observation> observations = observe(harvest);

    CaseRecord exact = emptyRecord("");
    CaseRecord frameless = emptyRecord(kNoFrameRecord);
    CaseRecord eventing = emptyRecord(kEventingIp);
    std::uint64_t wrongAnyway = 0;
    for (std::size_t i = 0; i < shots_.size(); ++i) {
      const Observation& observation = observations[i];
      if (!shots_[i].isEventing) {
        const bool isFrameless = !facts_.usesOrc && lacksFrameRecord(facts_.arch, observation.entry);
        (isFrameless ? frameless : exact).observations.push_back(observation);
      } else if (exact.observations.at(shots_[i].sample - 1).isRight(facts_.arch)) {
        eventing.observations.push_back(observation);
      } else {
        ++wrongAnyway;
      }
    }
    if (wrongAnyway > 0)
      eventing.leftOut.push_back(withCommas(wrongAnyway) +
                                 " instructions whose exact sample has a wrong chain already");
    saveCase(session_, std::move(exact), folder);
    if (!facts_.usesOrc) saveCase(session_, std::move(frameless), folder);
    if (facts_.sweepsEventingIp) saveCase(session_, std::move(eventing), folder);
  }

 private:
  struct Shot {
    // That of the registers and the stack. An eventing IP, and its chain, are those of the sample before.
    std::size_t sample;
    bool isEventing;
    unsigned messages;
  };

  void follow(KernelStepper& stepper) {
    interrupter_.begin();
    std::optional<Address> retired;
    bool isExclusive = false;
    std::set<Address> brokenExclusives;
    for (std::size_t samples = 0; stepper.inKernel();) {
      const Address pc = stepper.pc();
      // An interrupt makes a store-conditional fail, so its loop would never end.
      const bool isRetry = isExclusive && !brokenExclusives.insert(pc).second;
      if (!interrupter_.canInterruptNow()) {
        ++masked_;
      } else if (!isRetry) {
        stepper.takeSample();
        shots_.push_back({samples, false, interrupter_.interrupt(pc)});
        if (facts_.sweepsEventingIp && retired)
          shots_.push_back({samples, true, interrupter_.interrupt(*retired)});
        ++samples;
      }
      const Instruction instruction = stepper.instruction();
      if (instruction.exclusive != Exclusive::no) isExclusive = instruction.exclusive == Exclusive::load;
      if (instruction.flow == Flow::call || instruction.flow == Flow::ret) isExclusive = false;
      const std::size_t depth = stepper.top().depth;
      stepper.step();
      const bool faulted = stepper.top().depth > depth && stepper.top().isTrampoline();
      retired = faulted ? std::nullopt : std::optional(pc);
    }
    interrupter_.end();
    entries_ = stepper.entries();
    counts_ = stepper.counts();
  }

  // One for each shot. The tracepoint fires for each handler that the kernel has registered; the first
  // counts.
  std::vector<Observation> observe(const Harvest& harvest) const {
    const std::size_t firings = shots_.empty() ? 0 : harvest.bpf.size() / shots_.size();
    if (firings == 0 || harvest.bpf.size() != firings * shots_.size() ||
        harvest.perf.size() != harvest.bpf.size()) {
      throw Error("in {}, {} interrupts gave {} chains from BPF and {} from perf",
                  caseName(facts_.arch, sweep_), shots_.size(), harvest.bpf.size(), harvest.perf.size());
    }
    const std::vector<std::string> warnings = warningOfEachShot(harvest);
    std::vector<Observation> observations;
    for (std::size_t i = 0; i < shots_.size(); ++i) {
      Entry entry = entries_[shots_[i].sample];
      if (shots_[i].isEventing) {
        const Entry& retired = entries_[shots_[i].sample - 1];
        entry.sample.registers[facts_.arch.pc] = retired.sample.registers[facts_.arch.pc];
        entry.truth = retired.truth;
      }
      observations.push_back(
          {std::move(entry), behindHandler(harvest.bpf[i * firings], "bpf_get_stack", warnings[i]),
           behindHandler(harvest.perf[i * firings], "PERF_SAMPLE_CALLCHAIN", warnings[i])});
    }
    return observations;
  }

  // If the log does not match the calls that were seen, the first sample takes the blame.
  std::vector<std::string> warningOfEachShot(const Harvest& harvest) const {
    const std::vector<std::string> logged = warningsIn(harvest);
    std::vector<std::string> warnings(shots_.size());
    std::size_t next = 0;
    for (std::size_t i = 0; i < shots_.size(); next += shots_[i++].messages) {
      if (shots_[i].messages > 0 && next < logged.size()) warnings[i] = logged[next];
    }
    if (next != logged.size()) {
      warnings.assign(shots_.size(), "");
      if (!logged.empty()) warnings[0] = logged[0];
    }
    return warnings;
  }

  Answer behindHandler(const RawChain& chain, std::string_view source, const std::string& warning) const {
    Answer answer = answerOf(chain, source);
    answer.warning = warning;
    const auto wayOut =
        std::ranges::find_if(answer.pcs, [&](Address pc) { return interrupter_.isWayOut(pc); });
    if (wayOut == answer.pcs.end()) {
      answer.detail += "; the chain ends inside the interrupt's handler";
      answer.pcs.clear();
    } else {
      answer.pcs.erase(answer.pcs.begin(), wayOut + 1);
    }
    return answer;
  }

  CaseRecord emptyRecord(std::string_view variant) const {
    CaseRecord record{
        caseName(facts_.arch, sweep_, variant), {}, counts_.instructions, counts_.returnsChecked};
    if (masked_ > 0)
      record.leftOut.push_back(withCommas(masked_) + " instructions at which interrupts are masked");
    return record;
  }

  Session& session_;
  const KernelFacts& facts_;
  Interrupter& interrupter_;
  Sweep sweep_;
  std::vector<Shot> shots_;
  std::vector<Entry> entries_;
  TraceCounts counts_;
  std::uint64_t masked_ = 0;
};

// Returns why no sweep can be made, or nothing.
std::string prepare(Session& session, bool isolated) {
  if (isolated && !session.symbols().addressOf("pti_finalize"))
    return "the kernel has no page table isolation";
  return session.attach({.target = std::string(session.facts().interruptTracepoint)});
}

}  // namespace

std::vector<std::string> casesOf(const Arch& arch, Sweep sweep) {
  std::vector<std::string> names{caseName(arch, sweep)};
  if (!kernelFactsOf(arch).usesOrc) names.push_back(caseName(arch, sweep, kNoFrameRecord));
  if (kernelFactsOf(arch).sweepsEventingIp) names.push_back(caseName(arch, sweep, kEventingIp));
  return names;
}

void recordSweeps(GuestOptions guest, std::span<const Sweep> sweeps, const Path& folder) {
  const Arch& arch = *guest.kernel.arch;
  const bool isolated = sweeps.front().isolated;
  if (kernelFactsOf(arch).sweepsIsolation)
    guest.kernelArguments.emplace_back(isolated ? "pti=on" : "pti=off");
  Session session(guest);
  if (const std::string obstacle = prepare(session, isolated); !obstacle.empty()) {
    for (const Sweep sweep : sweeps) {
      for (const std::string& name : casesOf(arch, sweep)) noteNotRun(folder, name, obstacle);
    }
    return;
  }
  Interrupter interrupter(session);
  for (const Sweep sweep : sweeps) Sweeper(session, interrupter, sweep).record(folder);
}

}  // namespace unwindcheck::kernel
