#include "cfi/diagnosis.hpp"

#include <bit>

namespace unwindcheck {
namespace {

constexpr int kSpIndex = std::countr_zero(kSpBit);

}  // namespace

Cause Diagnosis::ofRegisters(std::size_t frame, RegisterSet registers) const {
  const OfFrame& causes = frames_[frame];
  if (registers == 0) return Cause::unwinder;
  for (unsigned rest = registers; rest != 0; rest &= rest - 1) {
    if (causes.registers[std::countr_zero(rest)] == Cause::unwinder) return Cause::unwinder;
  }
  return causes.registers[std::countr_zero(registers)];
}

Cause Diagnosis::firstLoss(const Chain& chain) const {
  for (std::size_t n = 1; n <= chain.callers.size(); ++n) {
    if (ofStep(n - 1) != Cause::unwinder) return ofStep(n - 1);
    const auto lost = static_cast<RegisterSet>(chain.frame(n).known & ~recoverable(n));
    if (lost != 0) return ofRegisters(n, lost);
  }
  return ofStep(chain.callers.size());
}

Diagnoser::Diagnoser(const Arch& arch, Word signatureMask, std::span<const Layout> layouts,
                     cfi::Misreading* misreading)
    : arch_(arch), layouts_(layouts), walker_(arch, signatureMask, misreading) {}

const Diagnosis& Diagnoser::diagnose(std::size_t layout, const Sample& sample, const Chain& chain) {
  std::vector<Diagnosis::OfFrame>& frames = diagnosis_.frames_;
  frames.resize(chain.callers.size() + 1);
  walker_.start(layouts_[layout], sample);
  frames[0].recoverable = static_cast<RegisterSet>(kSpBit | ((1U << arch_.calleeSaved.size()) - 1));

  Address pc = sample.registers[arch_.pc];
  FrameKind kind = FrameKind::interrupted;
  for (std::size_t number = 1; number < frames.size(); ++number) {
    const Frame& caller = chain.frame(number);
    frames[number - 1].step = stepOut(pc, kind, caller);
    noteRegisters(caller.known, frames[number]);
    // Later steps matter only to an unwinder that got this PC right, by whatever means.
    walker_.frame()[arch_.pc] = {caller.pc};
    pc = caller.pc;
    kind = caller.kind;
  }
  frames.back().step = endOfChain(pc, kind);
  return diagnosis_;
}

// The cause when the row that an unwinder finds is none, or misleads. That row need not be the frame's own:
// no call comes before a planted PC, so the byte before it may be padding, or the end of another function.
Cause Diagnoser::faultOfTables(Address pc, FrameKind kind) {
  const bool hasOwnRow = walker_.findRow(kind == FrameKind::call ? pc - 1 : pc).row != nullptr;
  return hasOwnRow ? Cause::tableWrong : Cause::tableMissing;
}

Cause Diagnoser::endOfChain(Address pc, FrameKind kind) {
  const cfi::Row* row = walker_.findRow(walker_.lookupAddress()).row;
  return row != nullptr && row->endsChain ? Cause::unwinder : faultOfTables(pc, kind);
}

Cause Diagnoser::stepOut(Address pc, FrameKind kind, const Frame& caller) {
  const cfi::LoadedRow loaded = walker_.findRow(walker_.lookupAddress());
  if (loaded.row == nullptr || loaded.row->malformed() || loaded.row->endsChain) {
    const Cause cause = faultOfTables(pc, kind);
    walker_.stepBlindly(cause, caller.kind == FrameKind::interrupted);
    return cause;
  }
  walker_.step(loaded);

  // A wrong value is spoilt, and so is all that later steps make of it.
  const auto spoil = [&](cfi::Value& value) {
    value.cause = value.mayBeStale ? Cause::sample : faultOfTables(pc, kind);
  };
  cfi::FrameState& frame = walker_.frame();
  cfi::Value& sp = frame[arch_.sp];
  const bool wrongSp = (caller.known & kSpBit) != 0 && sp.known() && sp.word != caller.sp;
  if (wrongSp) spoil(sp);

  const auto check = [&](cfi::Value& value, Word truth) {
    if (value.known() && value.word != truth) spoil(value);
    // A slot that cannot be read in a frame that is not there is the fault of what put the frame there.
    if (wrongSp && !value.known() && value.cause != Cause::tableMissing) value.cause = sp.cause;
  };
  for (std::size_t i = 0; i < arch_.calleeSaved.size(); ++i) {
    if ((caller.known >> i & 1) != 0) check(frame[arch_.calleeSaved[i]], caller.saved[i]);
  }
  check(frame[arch_.pc], caller.pc);
  return frame[arch_.pc].cause;
}

void Diagnoser::noteRegisters(RegisterSet judged, Diagnosis::OfFrame& result) {
  unsigned known = 0;
  const auto note = [&](std::size_t bit, DwarfReg reg) {
    const cfi::Value& value = walker_.frame()[reg];
    result.registers[bit] = value.cause;
    known |= (value.known() ? 1U : 0U) << bit;
  };
  note(kSpIndex, arch_.sp);
  for (std::size_t i = 0; i < arch_.calleeSaved.size(); ++i) note(i, arch_.calleeSaved[i]);
  result.recoverable = static_cast<RegisterSet>(known & judged);
}

}  // namespace unwindcheck
