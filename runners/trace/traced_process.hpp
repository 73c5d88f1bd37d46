#pragma once

#include "recording/layout.hpp"
#include "trace/shadow_stack.hpp"

namespace unwindcheck {

// A program as far as the recorder needs it: its memory and its modules.
class TracedProcess : public Guest {
 public:
  bool isCode(Address address) override;
  std::string describe(Address address) override;

  // Null for anonymous memory other than the vDSO.
  virtual const Module* discover(Address address) = 0;
  virtual const Layout& layout() const = 0;

  // The rest is for a process whose modules are not all known beforehand. `sp` is that of the first
  // instruction.
  virtual void findVdso(Address /*sp*/) {}
  // Drops the modules that are no longer mapped.
  virtual void mappingsChanged() {}
  // Changes whenever the layout does.
  virtual std::uint64_t generation() const { return 0; }
};

}  // namespace unwindcheck
