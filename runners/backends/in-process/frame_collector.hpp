#pragma once

#include "backends/sdk/adapter.hpp"
#include "unwindcheck.h"

namespace unwindcheck {

// Takes the frames of a walk from an unwinder's library, and leaves out those of the signal handler. Only one
// may exist, as the library's callbacks have no argument for it.
class FrameCollector {
 public:
  explicit FrameCollector(const Arch& arch);
  FrameCollector(const FrameCollector&) = delete;
  FrameCollector& operator=(const FrameCollector&) = delete;

  unwindcheck_walk start(FrameSink& frames);

 private:
  bool add(std::uintptr_t pc, unwindcheck_reader* read, void* cursor);
  Frame readFrame(std::uintptr_t pc, unwindcheck_reader* read, void* cursor) const;

  const Arch& arch_;
  // By DWARF number.
  std::array<unwindcheck_register, kRegisterSlots> registers_{};
  std::vector<void*> buffer_;
  FrameSink* frames_ = nullptr;
  std::size_t handlerFrames_ = 0;
};

}  // namespace unwindcheck
