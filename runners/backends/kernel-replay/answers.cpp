#include "backends/kernel-replay/answers.hpp"

#include <xxhash.h>

#include "recording/sample_codec.hpp"

namespace unwindcheck::kernel {

std::uint64_t keyOf(const Arch& arch, const Sample& sample) {
  Sample nothing;
  WireWriter coded;
  encodeSample(arch, sample, nothing, coded);
  return XXH3_64bits(coded.bytes().data(), coded.size());
}

}  // namespace unwindcheck::kernel
