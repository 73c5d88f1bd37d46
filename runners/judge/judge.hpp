// Holds one answer to the golden chains of its sample.
#pragma once

#include "backends/client.hpp"
#include "judge/verdict.hpp"

namespace unwindcheck {

// After this many timeouts a backend is asked no more.
constexpr std::uint64_t kTimeoutLimit = 3;

// One place where an answer goes wrong.
struct Fault {
  Verdict verdict = Verdict::exact;
  Cause cause = Cause::unwinder;
  // The number of the frame that is wrong, absent or one too many. The bad step left the frame before it.
  std::uint32_t frame = 0;
  // Empty for a fault of the PCs.
  RegisterSet registers = 0;

  bool operator==(const Fault&) const = default;
};

struct Judgement {
  // The worst of the faults.
  Verdict verdict = Verdict::exact;
  // The golden chain that the answer fits best.
  std::size_t chain = 0;
  // Innermost first.
  std::vector<Fault> faults;
};

// The Diagnosis of each golden chain of one sample. It is asked only about what went wrong.
class Blame {
 public:
  virtual ~Blame() = default;
  virtual Cause ofStep(std::size_t chain, std::size_t frame) = 0;
  virtual Cause ofRegisters(std::size_t chain, std::size_t frame, RegisterSet registers) = 0;
  virtual RegisterSet recoverable(std::size_t chain, std::size_t frame) = 0;
};

class Judge {
 public:
  explicit Judge(const BackendIdentity& backend);

  // `sampled` is frame 0. The result is valid until the next call.
  Judgement& judge(const Frame& sampled, const Truth& truth, const Answer& answer, Blame& blame);

 private:
  RegisterSet reported_;
  Judgement best_;
  Judgement other_;
};

// Enough frames to see an overrun, and few enough to end a loop early.
std::size_t frameLimitFor(const Truth& truth);

}  // namespace unwindcheck
