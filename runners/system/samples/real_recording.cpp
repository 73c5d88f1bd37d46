#include "system/samples/real_recording.hpp"

#include <algorithm>
#include <set>

#include "recording/reader.hpp"
#include "recording/writer.hpp"
#include "support/child_process.hpp"
#include "support/scratch_directory.hpp"
#include "support/text.hpp"
#include "trace/assembler.hpp"
#include "trace/recorder.hpp"

namespace unwindcheck {
namespace {

// The program at one of its stops: its code, and what ptrace read of its stack.
class StoppedProcess : public TracedProcess {
 public:
  explicit StoppedProcess(const SteppedRun& run) : run_(run) {}

  void moveTo(const Stop& stop) { stop_ = &stop; }

  std::size_t read(Address address, std::span<std::uint8_t> into) const override {
    ByteView there;
    if (const Address offset = address - stop_->registers[run_.arch->sp]; offset < stop_->stack.size()) {
      there = ByteView(stop_->stack).subspan(offset);
    } else if (const Module* module = run_.layout.findModule(address)) {
      there = module->image->bytesFrom(address - module->bias);
    }
    const std::size_t size = std::min(there.size(), into.size());
    std::copy_n(there.begin(), size, into.begin());
    return size;
  }
  const Module* discover(Address address) override { return run_.layout.findModule(address); }
  const Layout& layout() const override { return run_.layout; }

 private:
  const SteppedRun& run_;
  const Stop* stop_ = nullptr;
};

// Records every instruction as ptrace saw it, and returns the stop of each step.
std::vector<const Stop*> recordStops(const SteppedRun& run, RecordingInfo& info, const Path& spoolFile,
                                     const Path& output) {
  const auto archNumber =
      static_cast<std::size_t>(std::ranges::find(allArchs(), run.arch) - allArchs().begin());
  Spool::create(spoolFile, {.arch = archNumber, .limits = {.everyInstruction = true}});
  Spool spool(spoolFile);
  const auto process = std::make_shared<StoppedProcess>(run);
  Recorder recorder(spool, process);
  Recorder::Thread thread;
  std::vector<const Stop*> steps;
  for (const Stop& stop : run.stops) {
    process->moveTo(stop);
    std::array<std::uint8_t, kMaxInstructionBytes> code{};
    const std::size_t size = process->read(stop.registers[run.arch->pc], code);
    // After a wild call there is nothing to run; the signal that follows tells where it went.
    if (size > 0)
      recorder.step(thread, stop.registers, recorder.execution().decode(std::span(code).first(size)));
    steps.resize(thread.steps, &stop);
    // After a system call the kernel may stop the program twice at the same place.
    if (!steps.empty() && !steps.back()->sample && steps.back()->registers == stop.registers)
      steps.back() = &stop;
  }
  assembleRecording(spool, info, output);
  return steps;
}

// The truth rests on ptrace, so the sample must be of the very state that ptrace saw.
Sample sampleFrom(const Arch& arch, const PerfRecord& record, const Stop& stop) {
  Sample sample{stop.registers};
  record.copyRegisters(arch, sample.registers);
  const auto disagree = [&](std::string_view what) {
    return Error("at {:#x} the kernel's perf sample and ptrace disagree on {}", stop.registers[arch.pc],
                 what);
  };
  for (const RegisterInfo& info : arch.registers) {
    if (info.gdb != GdbReg::absent && sample.registers[info.dwarf] != stop.registers[info.dwarf])
      throw disagree(info.name);
  }
  if (record.numbers.at("ip") != stop.registers[arch.pc]) throw disagree("the instruction");
  // A sample ends at a page that was never touched, which ptrace brings in.
  if (std::ranges::mismatch(record.stack, stop.stack).in1 != record.stack.end()) throw disagree("the stack");
  if (!record.stack.empty())
    sample.regions.push_back({RegionKind::stack, sample.registers[arch.sp], record.stack});
  return sample;
}

std::vector<Address> contextOf(const Arch& arch, const Entry& entry) {
  std::vector<Address> pcs{entry.sample.registers[arch.pc]};
  for (const Frame& caller : entry.truth.chains[0].callers) pcs.push_back(caller.pc);
  return pcs;
}

}  // namespace

std::vector<const PerfRecord*> writeRealRecording(const SteppedRun& run, const std::string& caseName,
                                                  const Path& output) {
  const Arch& arch = *run.arch;
  RecordingInfo info{.name = caseName,
                     .arch = &arch,
                     .tracer = "ptrace",
                     .emulator = run.machine + ", with the kernel's own signal frames and vDSO",
                     .cpu = run.cpu,
                     .ending = ExitStatus().describe(),
                     .signatureMask = arch.signatureMask};
  const ScratchDirectory scratch;
  const std::vector<const Stop*> steps = recordStops(run, info, scratch / "spool", scratch / "stepped.ucr");

  RecordingWriter writer(arch);
  for (const Module& module : run.layout.modules) writer.addImage(module.image->bytes());
  std::vector<const PerfRecord*> records;
  std::set<std::vector<Address>> contexts;
  std::uint64_t unsampled = 0;
  const Recording stepped(scratch / "stepped.ucr");
  EntryReader entries(stepped);
  while (const Entry* seen = entries.next()) {
    const Stop& stop = *steps.at(seen->step);
    if (!stop.sample) {
      ++unsampled;
      continue;
    }
    Entry entry = *seen;
    entry.sample = sampleFrom(arch, *stop.sample, stop);
    if (!contexts.insert(contextOf(arch, entry)).second) continue;
    writer.add(entry);
    records.push_back(&*stop.sample);
  }
  if (records.empty()) throw Error("the kernel took no sample at its breakpoints");
  if (const std::uint64_t repeats = steps.size() - unsampled - records.size())
    info.leftOut.push_back(withCommas(repeats) + " repeats of an instruction in the same calling context");
  if (unsampled > 0)
    info.leftOut.push_back(withCommas(unsampled) + " instructions at which the kernel took no sample");
  writer.save(info, output);
  return records;
}

}  // namespace unwindcheck
