#include "trace/recorder.hpp"

#include <algorithm>

#include "recording/sample_codec.hpp"
#include "trace/stack_extent.hpp"

namespace unwindcheck {

Recorder::Recorder(Spool& spool, pid_t qemu)
    : Recorder(spool, std::make_shared<EmulatedProcess>(*allArchs()[spool.job().arch], qemu,
                                                        spool.job().guestBase)) {}

Recorder::Recorder(Spool& spool, std::shared_ptr<TracedProcess> process)
    : spool_(spool),
      job_(spool.job()),
      execution_(executionOf(*allArchs()[job_.arch])),
      process_(std::move(process)),
      frames_(spool),
      shadow_(execution_, *process_, frames_),
      sampler_(job_.limits, job_.counts) {}

bool Recorder::step(Thread& thread, const Registers& registers, const Instruction& instruction) {
  TraceCounts& counts = job_.counts;
  if (counts.instructions == 0) process_->findVdso(registers[execution_.arch.sp]);
  if (thread.steps == 0) thread.number = counts.threads++;
  if (std::exchange(thread.changingMappings, false)) process_->mappingsChanged();
  counts.inExec = false;
  const bool isNew = shadow_.advance(thread.shadow, registers, instruction, counts.instructions);
  if (instruction.flow == Flow::syscall) noteSyscall(thread, registers, isNew);
  if (!isNew) return true;

  // An address may hold one library's code and later another's, or be rewritten by a JIT.
  const Address pc = registers[execution_.arch.pc];
  const Module* module = process_->discover(pc);
  const auto image = reinterpret_cast<std::uintptr_t>(module != nullptr ? module->image.get() : nullptr);
  if (sampler_.keep(mixHash(mixHash(mixHash(1, pc), image), instruction.encoding), *thread.shadow.current)) {
    takeSample(thread);
  }
  ++thread.steps;
  counts.returnsChecked = shadow_.returnsChecked();
  counts.stoppedEarly = ++counts.instructions == job_.limits.stopAfter;
  return !counts.stoppedEarly;
}

void Recorder::noteSyscall(Thread& thread, const Registers& registers, bool isNew) {
  const SyscallKind kind = execution_.syscallKind(registers);
  thread.changingMappings = kind == SyscallKind::changesMappings;
  job_.counts.inExec = kind == SyscallKind::exec;
  if (isNew && kind == SyscallKind::fork) ++job_.counts.childProcesses;
}

void Recorder::takeSample(const Thread& thread) {
  Activation& top = *thread.shadow.current;
  sample_.registers = thread.shadow.registers;
  regionsUsed_ = 0;
  for (const StackExtent& extent : stackExtents(top, shadow_.suspended())) {
    copyMemory(RegionKind::stack, extent.start, extent.end);
  }
  copyCodeIfAnonymous(sample_.registers[execution_.arch.pc]);
  for (const Activation* activation = &top; !activation->isRoot(); activation = activation->caller.get()) {
    copyCodeIfAnonymous(activation->frame.pc - (activation->frame.kind == FrameKind::call ? 1 : 0));
  }
  sample_.regions.resize(regionsUsed_);

  const SpooledSample header{job_.counts.instructions, thread.number, thread.steps, spoolLayout(),
                             frames_.sampled(top)};
  record_.clear();
  record_.fixed(header);
  encodeSample(execution_.arch, sample_, previous_, record_);
  spool_.append(SpoolRecord::sample, record_.bytes());
}

// Adds a region for each readable stretch.
void Recorder::copyMemory(RegionKind kind, Address start, Address end) {
  while (start < end) {
    if (regionsUsed_ == sample_.regions.size()) sample_.regions.emplace_back();
    Region& region = sample_.regions[regionsUsed_];
    region.kind = kind;
    region.start = start;
    region.bytes.resize(end - start);
    region.bytes.resize(process_->read(start, region.bytes));
    if (!region.bytes.empty()) ++regionsUsed_;
    const Address unreadablePageEnd = region.end() | (kPageSize - 1);
    if (unreadablePageEnd >= end - 1) return;
    start = unreadablePageEnd + 1;
  }
}

// Unwinders look at code that has no table, to recognise trampolines and prologues.
void Recorder::copyCodeIfAnonymous(Address pc) {
  constexpr Address kWindow = 1024;
  if (process_->discover(pc) != nullptr) return;
  const Address start = pc / kWindow * kWindow;
  const auto isCopy = [&](const Region& region) {
    return region.kind == RegionKind::code && region.start == start;
  };
  if (std::ranges::none_of(std::span(sample_.regions).first(regionsUsed_), isCopy)) {
    copyMemory(RegionKind::code, start, start + kWindow + 2 * kMaxInstructionBytes);
  }
}

std::uint32_t Recorder::spoolLayout() {
  if (spooledGeneration_ == process_->generation()) return layoutNumber_;
  spooledGeneration_ = process_->generation();

  WireWriter modules;
  for (const Module& module : process_->layout().modules) {
    const auto [image, isNew] = imageNumbers_.try_emplace(module.image.get(), imageNumbers_.size());
    if (isNew) {
      WireWriter content;
      content.text(module.image->name());
      content.raw(module.image->bytes());
      spool_.append(SpoolRecord::image, content.bytes());
    }
    modules.number(image->second);
    modules.number(module.bias);
  }
  const auto [layout, isNew] = layoutNumbers_.try_emplace(
      Bytes(modules.bytes().begin(), modules.bytes().end()), layoutNumbers_.size());
  if (isNew) spool_.append(SpoolRecord::layout, modules.bytes());
  return layoutNumber_ = layout->second;
}

}  // namespace unwindcheck
