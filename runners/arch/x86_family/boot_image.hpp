// Linux's Documentation/x86/boot.rst has the header of a bzImage.
#pragma once

#include "support/bytes.hpp"

namespace unwindcheck::x86_family {

inline bool isBzImage(ByteView image, bool is64Bit) {
  constexpr std::size_t kMagic = 0x202;
  constexpr std::size_t kXloadflags = 0x236;
  constexpr std::uint8_t kKernel64 = 1;
  return image.size() > kXloadflags && asText(image.subspan(kMagic)).starts_with("HdrS") &&
         ((image[kXloadflags] & kKernel64) != 0) == is64Bit;
}

}  // namespace unwindcheck::x86_family
