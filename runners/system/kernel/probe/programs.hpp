#pragma once

#include "system/kernel/messages.hpp"
#include "system/kernel/probe/resources.hpp"

namespace unwindcheck::kernel {

// The BPF programs of a setup, loaded, and the maps in which they leave the kernel's chains.
class Programs {
 public:
  Programs(const Setup& setup, std::uint32_t capacity);

  // The one to attach.
  int entry() const { return entry_.get(); }
  // What the JIT made of them, under names that do not change from run to run.
  std::vector<KernelFunction> compiled() const;

  // Forgets the chains so far.
  void use(Helper helper);
  std::vector<RawChain> chains() const;

 private:
  std::uint32_t capacity_;
  FileDescriptor control_;
  FileDescriptor slots_;
  FileDescriptor stacks_;
  FileDescriptor jumpTable_;
  FileDescriptor entry_;
  FileDescriptor tailCallee_;
  SharedMemory controlMemory_;
  SharedMemory slotMemory_;
};

}  // namespace unwindcheck::kernel
