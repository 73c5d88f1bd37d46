#include "judge/mix_up.hpp"

#include "backends/sdk/adapter.hpp"

namespace unwindcheck {
namespace {

DwarfReg reportedAs(const MixUp& mixUp, DwarfReg reg) {
  if (mixUp.kind != MixUp::Kind::bothWaysAndBack) return reg;
  if (reg == mixUp.meant) return mixUp.read;
  return reg == mixUp.read ? mixUp.meant : reg;
}

}  // namespace

std::string MixUp::describe(const Arch& arch) const {
  const std::string_view meantName = arch.findRegister(meant)->name;
  const std::string_view readName = arch.findRegister(read)->name;
  const std::string oneWay = fmt::format("read {} where {} was meant", readName, meantName);
  return kind == Kind::oneWay ? oneWay : fmt::format("{}, and {} where {} was", oneWay, meantName, readName);
}

void forecastFrom(cfi::Walker& walker, const MixUp& mixUp, std::size_t limit, std::vector<Frame>& frames) {
  cfi::FrameState& state = walker.frame();
  const Arch& arch = state.arch();
  if (mixUp.kind == MixUp::Kind::oneWay) {
    state[mixUp.meant] = state[mixUp.read];
  } else if (mixUp.kind != MixUp::Kind::none) {
    std::swap(state[mixUp.meant], state[mixUp.read]);
  }

  const auto recover = [&](DwarfReg reg, Word& word) {
    const cfi::Value& value = state[reportedAs(mixUp, reg)];
    word = value.word;
    return value.known();
  };
  frames.clear();
  while (state[arch.pc].known()) {
    frames.push_back(recoveredFrame(arch, state[arch.pc].word, recover));
    if (frames.size() >= limit) return;
    const cfi::LoadedRow loaded = walker.findRow(walker.lookupAddress());
    if (loaded.row == nullptr || loaded.row->malformed() || loaded.row->endsChain) return;
    walker.step(loaded);
  }
}

}  // namespace unwindcheck
