#include "system/kernel/bpf_family.hpp"

#include "system/kernel/case_record.hpp"
#include "system/trial.hpp"

namespace unwindcheck::kernel {
namespace {

// A task that renames itself passes both, once, and nothing else in the guest does.
constexpr const char* kTracepoint = "task/task_rename";
constexpr const char* kFunction = "__set_task_comm";

std::string_view nameOf(Helper helper) {
  return helper == Helper::getStack ? "bpf_get_stack" : "bpf_get_stackid";
}

// The function at whose start or return a probe's chain begins. For a tracepoint that is the one which takes
// its caller's registers with perf_fetch_caller_regs.
std::string anchorOf(ProbeKind kind, Helper helper) {
  if (kind == ProbeKind::tracepoint) return "perf_trace_task_rename";
  if (kind == ProbeKind::rawTracepoint) return fmt::format("{}_raw_tp", nameOf(helper));
  return kFunction;
}

// From the anchor's first instruction, to behind its return.
void sampleAtAnchor(ProbeKind kind, KernelStepper& stepper) {
  const bool isAtEntry = kind == ProbeKind::kprobe || kind == ProbeKind::kprobeMulti;
  if (isAtEntry) {
    // The probe is a call to ftrace or a trap, perhaps behind a landing pad.
    while (stepper.instruction().flow == Flow::next) stepper.step();
    if (kind == ProbeKind::kprobeMulti) {
      stepper.step();
      stepper.finishFunction();
    }
    stepper.takeSample();
  }
  stepper.finishFunction();
  if (!isAtEntry) stepper.takeSample();
}

void observe(Session& session, ProbeKind kind, Helper helper, Address anchor, CaseRecord& record) {
  std::vector<Entry> entries;
  const Harvest harvest = session.run({Workload::rename, helper}, [&](KernelStepper& stepper) {
    while (stepper.inKernel()) {
      if (stepper.pc() == anchor) sampleAtAnchor(kind, stepper);
      stepper.step();
    }
    entries = stepper.entries();
    record.instructions += stepper.counts().instructions;
    record.returnsChecked += stepper.counts().returnsChecked;
  });
  if (entries.size() != 1 || harvest.bpf.size() != 1 || harvest.perf.size() != (hasPerfEvent(kind) ? 1 : 0)) {
    throw Error(
        "in {}, {} ran {} times, the BPF program {} times and perf took {} samples; once was expected",
        record.name, anchorOf(kind, helper), entries.size(), harvest.bpf.size(), harvest.perf.size());
  }

  const std::vector<std::string> warnings = warningsIn(harvest);
  const auto convert = [&](const RawChain& chain, std::string_view source) {
    Answer answer = answerOf(chain, source);
    if (kind == ProbeKind::kprobe && !answer.pcs.empty()) answer.pcs[0] -= session.facts().kprobeSkid;
    if (!warnings.empty()) answer.warning = warnings[0];
    return answer;
  };
  entries[0].thread = record.observations.size();
  record.observations.push_back({entries[0], convert(harvest.bpf[0], nameOf(helper))});
  if (hasPerfEvent(kind)) record.observations.back().perf = convert(harvest.perf[0], "PERF_SAMPLE_CALLCHAIN");
}

// Returns why it cannot be run, or nothing.
std::string recordCase(Session& session, const BpfCase& each, const Path& folder) {
  if (std::string refusal = session.attach(each.setup); !refusal.empty()) return refusal;
  CaseRecord record{each.name};
  for (const Helper helper : {Helper::getStack, Helper::getStackid}) {
    const std::string anchor = anchorOf(each.setup.kind, helper);
    const std::optional<Address> address = session.symbols().addressOf(anchor);
    if (!address) return fmt::format("the kernel has no function {}", anchor);
    observe(session, each.setup.kind, helper, *address, record);
  }
  saveCase(session, std::move(record), folder);
  return "";
}

}  // namespace

std::vector<BpfCase> bpfCases() {
  constexpr auto kKinds = std::to_array<std::tuple<const char*, ProbeKind, const char*>>({
      {"tracepoint", ProbeKind::tracepoint, kTracepoint},
      {"raw-tracepoint", ProbeKind::rawTracepoint, kTracepoint},
      {"kprobe", ProbeKind::kprobe, kFunction},
      {"kretprobe", ProbeKind::kretprobe, kFunction},
  });
  constexpr auto kRoutes = std::to_array<std::pair<const char*, Route>>(
      {{"", Route::direct}, {"-call", Route::call}, {"-tail-call", Route::tailCall}});
  std::vector<BpfCase> cases;
  for (const auto& [kindName, kind, target] : kKinds) {
    for (const auto& [jitName, jit] : {std::pair("jit", Jit::on), {"interpreted", Jit::off}}) {
      for (const auto& [routeName, route] : kRoutes)
        cases.push_back(
            {fmt::format("kernel-bpf/{}@{}{}", kindName, jitName, routeName), {kind, route, jit, target}});
    }
  }
  cases.push_back(
      {"kernel-bpf/kprobe-multi@jit", {ProbeKind::kprobeMulti, Route::direct, Jit::on, kFunction}});
  return cases;
}

void recordBpfCases(const GuestOptions& guest, std::span<const BpfCase> cases, const Path& folder) {
  Session session(guest);
  for (const BpfCase& each : cases) {
    if (const std::string obstacle = recordCase(session, each, folder); !obstacle.empty())
      noteNotRun(folder, each.name, obstacle);
  }
}

}  // namespace unwindcheck::kernel
