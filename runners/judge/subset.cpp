#include "judge/subset.hpp"

#include "support/install_layout.hpp"

namespace unwindcheck {

bool isWrittenInAssembly(const Run& run) {
  const std::string withoutVariant = run.caseName.substr(0, run.caseName.find('@'));
  return run.origin != Origin::own && exists(shareDirectory() / "cases" / (withoutVariant + ".S"));
}

Subset::Subset(const Arch& arch, std::span<const Layout> layouts, bool handWritten)
    : arch_(arch),
      layouts_(layouts),
      handWritten_(handWritten),
      walker_(arch, 0),
      instructions_(layouts.size()),
      returnAddresses_(layouts.size()) {}

bool Subset::keeps(Question& question) {
  const Entry& entry = question.entry();
  const auto rowAt = [&](Address address) {
    walker_.start(layouts_[entry.layout], entry.sample);
    return walker_.findRow(address).row;
  };

  bool keep = false;
  if (const Address pc = question.sampled().pc; instructions_[entry.layout].insert(pc).second) {
    const cfi::Row* row = rowAt(pc);
    // In a library nothing marks assembly but a table that is missing or wrong.
    keep = row == nullptr || innermostRows_.insert(cfi::describe(arch_, *row)).second || handWritten_ ||
           question.ofStep(0, 0) == Cause::tableWrong;
  }
  for (const Chain& chain : entry.truth.chains) {
    for (const Frame& caller : chain.callers) {
      const Address address = caller.pc - (caller.kind == FrameKind::interrupted ? 0 : 1);
      if (!returnAddresses_[entry.layout].insert(address).second) continue;
      const cfi::Row* row = rowAt(address);
      if (row == nullptr || callerRows_.insert(cfi::describe(arch_, *row)).second) keep = true;
    }
  }
  return keep;
}

}  // namespace unwindcheck
