#include "cfi/frame_state.hpp"

namespace unwindcheck::cfi {
namespace {

// Nothing is mapped this close to address zero, on either side.
constexpr Word kNullReach = 4096;

}  // namespace

FrameState::FrameState(const Arch& arch) : arch_(arch), wordMask_(arch.wordMask()) {
  static_assert(kRegisterSlots <= 64, "held_ has a bit for each");
  for (const RegisterInfo& info : arch.registers)
    held_ |= std::uint64_t{1} << static_cast<unsigned>(info.dwarf);
}

void FrameState::reset(const Layout& layout, const Sample& sample) {
  layout_ = &layout;
  sample_ = &sample;
  for (const RegisterInfo& info : arch_.registers) (*this)[info.dwarf] = {sample.registers[info.dwarf]};
}

void FrameState::loseAll(Cause cause) { registers_.fill(Value::lostTo(cause)); }

Value FrameState::loadFromImage(Value address, unsigned size) const {
  if (const Module* module = layout_->findModule(address.word)) {
    const ByteView bytes = module->image->bytesFrom(address.word - module->bias);
    if (bytes.size() >= size) return {.word = littleEndian(bytes.first(size)), .mayBeStale = true};
  }
  const bool noSampleHasIt = plus(address, kNullReach).word < 2 * kNullReach && !address.mayBeStale;
  return Value::lostTo(noSampleHasIt ? Cause::tableWrong : Cause::sample);
}

}  // namespace unwindcheck::cfi
