#pragma once

#include <optional>

#include "system/kernel/messages.hpp"
#include "system/kernel/probe/resources.hpp"

namespace unwindcheck::kernel {

// A BPF program at its probe. Where the probe is a perf event, that samples callchains too.
class Attachment {
 public:
  Attachment(const Setup& setup, int program, std::uint32_t capacity);

  // Those since the last call.
  std::vector<RawChain> takePerfChains();

 private:
  FileDescriptor link_;
  std::optional<SharedMemory> ring_;
};

}  // namespace unwindcheck::kernel
