#include "trace/frame_table.hpp"

#include <algorithm>

namespace unwindcheck {

void FrameTable::learn(SpoolRecord kind, WireReader& content) {
  const auto row = [&]() -> Row& { return rows_.at(content.fixed<std::uint32_t>()); };
  if (kind == SpoolRecord::frame) {
    rows_.push_back({.caller = content.fixed<std::uint32_t>(), .frame = content.fixed<Frame>()});
  } else if (kind == SpoolRecord::clobbered) {
    Frame& frame = row().frame;
    frame.known &= static_cast<RegisterSet>(~content.fixed<RegisterSet>());
  } else if (kind == SpoolRecord::confirmed) {
    row().confirmed = true;
  } else if (kind == SpoolRecord::noCall) {
    row().noCall = true;
  } else if (kind == SpoolRecord::other) {
    std::vector<OtherChain>& others = row().others;
    others.push_back(content.fixed<OtherChain>());
  }
}

void FrameTable::walk(Branch& branch, Clock clock, std::vector<Branch>& others) const {
  for (std::uint64_t id = branch.next; id != 0; id = rows_[id].caller) {
    const Row& row = rows_[id];
    for (const OtherChain& other : row.others) {
      const bool isDoubt = other.until == kNever;
      if (clock < other.since || clock >= other.until || (isDoubt ? row.confirmed : branch.inTransfer))
        continue;
      others.push_back({branch.inner, other.frame, branch.inTransfer || !isDoubt});
    }
    if (row.caller != 0 && !row.noCall) branch.inner.push_back(row.frame);
  }
}

void FrameTable::fillTruth(const SpooledSample& sample, Truth& truth) const {
  truth.chains.clear();
  std::vector<Branch> pending{{{}, sample.frame, false}};
  for (std::size_t i = 0; i < pending.size(); ++i) {
    Branch branch = std::move(pending[i]);
    walk(branch, sample.clock, pending);
    if (pending.size() > kMaxChains) {
      throw Error("a sample has more than {} right chains: too many frames that never return are in doubt",
                  kMaxChains);
    }
    std::ranges::reverse(branch.inner);
    Chain chain{std::move(branch.inner)};
    if (std::ranges::find(truth.chains, chain) == truth.chains.end())
      truth.chains.push_back(std::move(chain));
  }
}

}  // namespace unwindcheck
