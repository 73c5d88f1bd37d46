#pragma once

#include "trace/shadow_stack.hpp"
#include "trace/spool.hpp"

namespace unwindcheck {

// Writes to the spool the frames that samples refer to, and what turns out about them later.
class FrameSpooler : public Hindsight {
 public:
  explicit FrameSpooler(Spool& spool) : spool_(spool), clock_(spool.job().counts.instructions) {}

  // Returns the id by which a sample taken now refers to the chain of `top`.
  std::uint32_t sampled(Activation& top);

  void clobbered(Activation& callee, RegisterSet registers) override;
  void confirmed(Activation& callee) override;
  void wasNoCall(Activation& callee) override;
  void wasBetween(Activation& activation, Clock since, Activation& other) override;

 private:
  std::uint32_t spoolChain(Activation& top);

  template <typename... Fields>
  void append(SpoolRecord kind, const Fields&... fields) {
    record_.clear();
    (record_.fixed(fields), ...);
    spool_.append(kind, record_.bytes());
  }

  Spool& spool_;
  // The time of the instruction that is being reached.
  const Clock& clock_;
  Clock lastSample_ = 0;
  std::uint32_t lastId_ = 0;
  std::vector<Activation*> chain_;
  WireWriter record_;
};

}  // namespace unwindcheck
