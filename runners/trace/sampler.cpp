#include "trace/sampler.hpp"

namespace unwindcheck {
namespace {

// Past the limit on contexts, a recursion is sampled again whenever it is this many times deeper.
constexpr std::size_t kDepthFactor = 4;

}  // namespace

bool Sampler::keep(std::uint64_t instruction, const Activation& activation) {
  const std::uint64_t key = mixHash(activation.context, instruction);
  if (kept_.contains(key)) {
    ++counts_.repeats;
    return false;
  }
  if (samples_ == limits_.samples) {
    ++counts_.overSampleLimit;
    return false;
  }
  if (!limits_.everyInstruction) {
    History& history = histories_[instruction];
    if (history.contexts >= limits_.contextsPerInstruction &&
        activation.depth <= kDepthFactor * history.deepest) {
      ++counts_.overContextLimit;
      return false;
    }
    ++history.contexts;
    history.deepest = std::max(history.deepest, activation.depth);
    kept_.insert(key);
  }
  ++samples_;
  return true;
}

}  // namespace unwindcheck
