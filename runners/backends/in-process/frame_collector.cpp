#include "backends/in-process/frame_collector.hpp"

#include "backends/in-process/guard.hpp"
#include "backends/in-process/interruption.hpp"
#include "backends/in-process/loaded_objects.hpp"

namespace unwindcheck {
namespace {

// The unwinder's own, the handler's and the trampoline's.
constexpr std::size_t kMaxHandlerFrames = 16;

FrameCollector* collector = nullptr;

// An unwinder that takes one off each return address does so to the trampoline's too.
bool belongsToHandler(std::uintptr_t pc) {
  return trampolineAddress() - pc <= 1 || ownObjectAt(pc) != nullptr;
}

}  // namespace

FrameCollector::FrameCollector(const Arch& arch) : arch_(arch) {
  collector = this;
  for (const RegisterInfo& info : arch.registers) {
    registers_[static_cast<std::size_t>(info.dwarf)] = {.is_sp = info.dwarf == arch.sp ? 1 : 0,
                                                        .dwarf = static_cast<int>(info.dwarf),
                                                        .libunwind = static_cast<int>(info.libunwind)};
  }
}

unwindcheck_walk FrameCollector::start(FrameSink& frames) {
  frames_ = &frames;
  handlerFrames_ = 0;
  buffer_.resize(kMaxHandlerFrames + frames.limit());
  return {.add_frame = [](std::uintptr_t pc, unwindcheck_reader* read,
                          void* cursor) { return collector->add(pc, read, cursor) ? 1 : 0; },
          .explain = [](const char* error) { collector->frames_->explain(error); },
          .buffer = buffer_.data(),
          .capacity = static_cast<int>(buffer_.size())};
}

bool FrameCollector::add(std::uintptr_t pc, unwindcheck_reader* read, void* cursor) {
  if (frames_->result().frames.empty() && belongsToHandler(pc)) return ++handlerFrames_ < kMaxHandlerFrames;
  return frames_->add(read == nullptr ? Frame{.pc = pc} : readFrame(pc, read, cursor));
}

// Unwinders note where a register is saved and look there only when asked. A profiler would not ask, so a
// fault here costs the register and not the walk.
Frame FrameCollector::readFrame(std::uintptr_t pc, unwindcheck_reader* read, void* cursor) const {
  const auto recover = [&](DwarfReg reg, Word& value) {
    std::uintptr_t word = 0;
    const bool isKnown = read(cursor, &registers_[static_cast<std::size_t>(reg)], &word) != 0;
    value = isKnown ? word : 0;
    return isKnown;
  };
  Frame frame;
  if (!guarded([&] { frame = recoveredFrame(arch_, pc, recover); })) return frame;
  return recoveredFrame(arch_, pc, [&](DwarfReg reg, Word& value) {
    bool isKnown = false;
    return !guarded([&] { isKnown = recover(reg, value); }) && isKnown;
  });
}

}  // namespace unwindcheck
