// What the host and the probe program in the guest say to each other. The probe starts by sending
// /proc/kallsyms. Then each Setup gets a Readiness and, unless that is a refusal, each Round gets a Harvest,
// until an empty message takes the setup down. An empty message instead of a Setup ends the probe.
#pragma once

#include <string>

#include "system/kernel/fields.hpp"

namespace unwindcheck::kernel {

enum class ProbeKind : std::uint8_t { tracepoint, rawTracepoint, kprobe, kretprobe, kprobeMulti };
// How the attached BPF program gets to the helper that unwinds.
enum class Route : std::uint8_t { direct, call, tailCall };
enum class Jit : std::uint8_t { off, on, asBooted };
enum class Helper : std::uint8_t { getStack, getStackid };
enum class Workload : std::uint8_t { rename, syscall, pageFault, badPointer };

struct Setup {
  ProbeKind kind = ProbeKind::tracepoint;
  Route route = Route::direct;
  Jit jit = Jit::asBooted;
  // "task/task_rename", or a function.
  std::string target;
};

struct KernelFunction {
  std::string name;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

struct Readiness {
  // What this kernel cannot do; empty if all is attached.
  std::string refusal;
  // The probe enters the kernel next, for a round's workload, after it has been here.
  std::uint64_t startingLine = 0;
  std::vector<KernelFunction> compiled;
};

struct Round {
  Workload workload = Workload::syscall;
  Helper helper = Helper::getStack;
};

// As the kernel gave it, less perf's context marks.
struct RawChain {
  std::vector<std::uint64_t> pcs;
  // An errno, if the helper failed.
  std::uint64_t error = 0;
};

// One chain for each time that the probe fired.
struct Harvest {
  std::vector<RawChain> bpf;
  std::vector<RawChain> perf;
  // The messages of the kernel's log.
  std::vector<std::string> log;
};

// Only these kinds are perf events.
constexpr bool hasPerfEvent(ProbeKind kind) {
  return kind != ProbeKind::rawTracepoint && kind != ProbeKind::kprobeMulti;
}

// The fields of each message, in their order on the wire.
void eachField(Setup& it, auto& visit) { visit(it.kind, it.route, it.jit, it.target); }
void eachField(KernelFunction& it, auto& visit) { visit(it.name, it.address, it.size); }
void eachField(Readiness& it, auto& visit) { visit(it.refusal, it.startingLine, it.compiled); }
void eachField(Round& it, auto& visit) { visit(it.workload, it.helper); }
void eachField(RawChain& it, auto& visit) { visit(it.pcs, it.error); }
void eachField(Harvest& it, auto& visit) { visit(it.bpf, it.perf, it.log); }

}  // namespace unwindcheck::kernel
