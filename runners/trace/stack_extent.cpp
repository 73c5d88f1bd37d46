#include "trace/stack_extent.hpp"

#include <algorithm>

namespace unwindcheck {
namespace {

// Below SP: the x86_64 red zone, and elsewhere what was just popped. Above the outermost frame: enough for an
// unwinder that overruns to show it, but not the strings of the environment.
constexpr Address kMargin = 128;
// Of a frame larger than twice this, only the ends are kept. That is where registers are saved.
constexpr Address kFrameEdge = Address{32} << 10;

bool touches(const StackExtent& one, const StackExtent& other) {
  return one.start <= other.end && other.start <= one.end;
}

void add(std::vector<StackExtent>& extents, StackExtent extent) {
  if (!extents.empty() && touches(extents.back(), extent)) {
    extents.back() = {std::min(extents.back().start, extent.start), std::max(extents.back().end, extent.end)};
  } else {
    extents.push_back(extent);
  }
}

void addFrame(std::vector<StackExtent>& extents, Address low, Address high) {
  if (high - low > 2 * kFrameEdge) {
    addFrame(extents, low, low + kFrameEdge);
    low = high - kFrameEdge;
  }
  add(extents, {low - std::min(low, kMargin), high + std::min(~high, kMargin)});
}

void addChain(std::vector<StackExtent>& extents, const Activation* activation) {
  for (; activation != nullptr; activation = activation->caller.get()) {
    const Activation::StackUse& stack = activation->stack;
    if (stack.displaced) {
      addFrame(extents, stack.sp, stack.displacedTop);
    } else if (stack.sp > stack.entrySp && !activation->isRoot()) {
      addFrame(extents, stack.sp, stack.sp);
    }
    addFrame(extents, stack.ownSp, stack.entrySp);
  }
}

}  // namespace

std::vector<StackExtent> stackExtents(const Activation& top, const SuspendedStacks& suspended) {
  std::vector<StackExtent> pieces;
  // In the middle of a switch, the chain that is being switched to is right as well.
  if (top.stack.displaced) addChain(pieces, suspended.findNear(top.stack.sp));
  addChain(pieces, &top);

  std::vector<StackExtent> extents;
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
    // Joins every earlier extent that it touches, in the place of the first.
    StackExtent joined = *piece;
    std::size_t place = extents.size();
    for (std::size_t i = extents.size(); i-- > 0;) {
      if (!touches(extents[i], *piece)) continue;
      joined = {std::min(joined.start, extents[i].start), std::max(joined.end, extents[i].end)};
      extents.erase(extents.begin() + static_cast<std::ptrdiff_t>(i));
      place = i;
    }
    extents.insert(extents.begin() + static_cast<std::ptrdiff_t>(place), joined);
  }
  return extents;
}

}  // namespace unwindcheck
