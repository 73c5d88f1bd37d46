#pragma once

#include "recording/truth.hpp"
#include "trace/spool.hpp"

namespace unwindcheck {

// All spooled frames with all that turned out about them: the source of a sample's golden chains.
class FrameTable {
 public:
  // Ignores the records that are not about frames.
  void learn(SpoolRecord kind, WireReader& content);
  void fillTruth(const SpooledSample& sample, Truth& truth) const;

 private:
  struct Row {
    std::uint32_t caller = 0;
    bool confirmed = false;
    bool noCall = false;
    Frame frame;
    std::vector<OtherChain> others;
  };
  // A chain that is still to be walked: its inner frames, and the frame that it goes on with.
  struct Branch {
    std::vector<Frame> inner;
    std::uint64_t next;
    // A sample is in at most one transfer of control, but any of its frames may be in doubt.
    bool inTransfer;
  };

  void walk(Branch& branch, Clock clock, std::vector<Branch>& others) const;

  // Row 0 stands for no frame.
  std::vector<Row> rows_ = std::vector<Row>(1);
};

}  // namespace unwindcheck
