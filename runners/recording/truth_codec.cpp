#include "recording/truth_codec.hpp"

#include <algorithm>

namespace unwindcheck {
namespace {

Frame innermost(const Chain& chain) { return chain.callers.empty() ? Frame{} : chain.callers.back(); }

void encodeChain(const Arch& arch, const Chain& chain, Chain& previous, WireWriter& out) {
  const std::size_t kept = std::ranges::mismatch(chain.callers, previous.callers).in1 - chain.callers.begin();
  out.number(previous.callers.size() - kept);
  out.number(chain.callers.size() - kept);
  previous.callers.resize(kept);
  for (const Frame& frame : std::span(chain.callers).subspan(kept)) {
    const Frame outer = innermost(previous);
    out.number(static_cast<unsigned>(frame.kind));
    out.number(frame.known);
    out.difference(frame.pc, outer.pc);
    out.difference(frame.sp, outer.sp);
    for (std::size_t i = 0; i < arch.calleeSaved.size(); ++i) out.difference(frame.saved[i], outer.saved[i]);
    previous.callers.push_back(frame);
  }
}

void decodeChain(const Arch& arch, WireReader& in, Chain& chain) {
  std::vector<Frame>& callers = chain.callers;
  callers.resize(callers.size() - in.numberUpTo(callers.size(), "the number of frames that end"));
  for (auto count = in.numberUpTo(kMaxDepth - callers.size(), "the number of new frames"); count > 0;
       --count) {
    Frame frame = innermost(chain);
    frame.kind = static_cast<FrameKind>(
        in.numberUpTo(static_cast<unsigned>(FrameKind::interrupted), "a frame's kind"));
    frame.known = static_cast<RegisterSet>(in.numberUpTo(0xffff, "a frame's register set"));
    frame.pc = in.difference(frame.pc);
    frame.sp = in.difference(frame.sp);
    for (std::size_t i = 0; i < arch.calleeSaved.size(); ++i) frame.saved[i] = in.difference(frame.saved[i]);
    callers.push_back(frame);
  }
}

}  // namespace

void encodeTruth(const Arch& arch, const Truth& truth, Truth& previous, WireWriter& out) {
  if (truth.chains.size() > kMaxChains) throw Error("a sample has more than {} right chains", kMaxChains);
  out.number(truth.chains.size() - 1);
  previous.chains.resize(truth.chains.size());
  for (std::size_t i = 0; i < truth.chains.size(); ++i)
    encodeChain(arch, truth.chains[i], previous.chains[i], out);
}

void decodeTruth(const Arch& arch, WireReader& in, Truth& truth) {
  truth.chains.resize(1 + in.numberUpTo(kMaxChains - 1, "the number of other chains"));
  for (Chain& chain : truth.chains) decodeChain(arch, in, chain);
}

}  // namespace unwindcheck
