#pragma once

#include "arch/arch.hpp"
#include "system/kernel/messages.hpp"

namespace unwindcheck::kernel {

struct ImageFunction {
  KernelFunction symbol;
  // Empty if only its name is wanted. What goes beyond its size is dropped.
  Bytes code;
};

// An ELF file with a segment and a symbol for each function, and no unwind table.
Bytes makeCodeImage(const Arch& arch, std::span<const ImageFunction> functions);

}  // namespace unwindcheck::kernel
