#pragma once

#include "recording/elf_image.hpp"

namespace unwindcheck {

// The content of .debug_frame or .zdebug_frame, uncompressed. Empty if the image has neither.
Bytes debugFrameOf(const ElfImage& image);

}  // namespace unwindcheck
