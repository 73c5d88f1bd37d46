// Hand-made tables and images for the tests.
#pragma once

#include <dwarf.h>

#include "cfi/frame_section.hpp"
#include "support/testing.hpp"

namespace unwindcheck::cfi {

// Where images have their parts.
constexpr Address kText = 0x1000;
constexpr Address kGot = 0x2000;
constexpr Address kHeader = 0x2800;
constexpr Address kEhFrame = 0x3000;

inline const Arch& kX64 = archNamed("x86_64");
inline const Arch& kI686 = archNamed("i686");
inline const Arch& kArm64 = archNamed("aarch64");

Bytes operator+(Bytes left, const Bytes& right);
Bytes fixed(Word value, unsigned size);
Bytes uleb(Word value);
Bytes sleb(std::int64_t value);
Bytes block(const Bytes& content);

// By default, as compilers write it for x86_64.
struct CieSpec {
  std::uint8_t version = 1;
  std::string augmentation;
  // What stands between the augmentation and the code alignment.
  Bytes sizes;
  Word codeAlignment = 1;
  std::int64_t dataAlignment = -8;
  std::uint8_t returnColumn = 16;
  Bytes augmentationData;
  Bytes instructions = {DW_CFA_def_cfa, 7, 8, DW_CFA_offset | 16, 1};
};

struct SectionBuilder {
  SectionFormat format = SectionFormat::ehFrame;
  unsigned wordSize = 8;
  bool extendedLengths = false;
  Bytes bytes;
  std::size_t lastCie = 0;
  std::vector<std::size_t> fdeOffsets;

  SectionBuilder& cie(const CieSpec& spec = {});
  // Of the last CIE, which must have no augmentation data.
  SectionBuilder& fde(Address start, Word size, const Bytes& instructions = {});
  // `body` is all that follows the CIE pointer.
  SectionBuilder& rawFde(const Bytes& body);
};

struct SectionSpec {
  // A section with no name is in the file but has no header.
  std::string name;
  // Zero for one that is not loaded.
  Address address = 0;
  Bytes bytes;
  Word flags = 0;
};

// One segment maps the file at address zero. A section at kHeader is PT_GNU_EH_FRAME.
std::shared_ptr<const ElfImage> makeImage(const Arch& arch, const std::vector<SectionSpec>& sections);

}  // namespace unwindcheck::cfi
