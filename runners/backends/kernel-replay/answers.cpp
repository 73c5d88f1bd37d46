#include "backends/kernel-replay/answers.hpp"

#include <xxhash.h>

#include "recording/sample_codec.hpp"

namespace unwindcheck::kernel {

std::string seriesOf(const std::string& release) {
  return release.substr(0, release.find_first_not_of("0123456789", release.find('.') + 1));
}

std::uint64_t keyOf(const Arch& arch, const Sample& sample) {
  Sample nothing;
  WireWriter coded;
  encodeSample(arch, sample, nothing, coded);
  return XXH3_64bits(coded.bytes().data(), coded.size());
}

}  // namespace unwindcheck::kernel
