// The vDSO is an ELF image that no file holds, so a recording takes it from the program's memory.
#pragma once

#include "recording/layout.hpp"

namespace unwindcheck {

// The name of its image, which is the kernel's name for its mapping.
constexpr std::string_view kVdsoName = "[vdso]";

// No vDSO is larger.
constexpr std::size_t kMaxVdsoBytes = 64 << 10;

// The module whose ELF header is at `start`. `memory` is what lies there, and may go on past the image.
Module vdsoAt(Address start, ByteView memory);

}  // namespace unwindcheck
