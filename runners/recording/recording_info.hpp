// What a recording says of itself.
#pragma once

#include <string>
#include <vector>

#include "arch/arch.hpp"

namespace unwindcheck {

struct RecordingInfo {
  struct LoadedImage {
    // An index into `images`.
    std::size_t image = 0;
    Address bias = 0;
  };

  // The case, such as "signal/nested", or the program's file name.
  std::string name;
  const Arch* arch = nullptr;
  // "plugin" or "gdb".
  std::string tracer;
  // Signal frames depend on it.
  std::string emulator;
  // QEMU's -cpu; empty for its default.
  std::string cpu;
  // How the run ended, such as "exit status 0".
  std::string ending;
  // The bits of a return address that pointer authentication may set.
  Word signatureMask = 0;

  std::uint64_t instructions = 0;
  std::uint64_t threads = 0;
  std::uint64_t samples = 0;
  // Samples that have more than one right chain.
  std::uint64_t betweenChains = 0;
  // Real returns that landed where the shadow stack predicted.
  std::uint64_t returnsChecked = 0;
  // One sentence for each thing that ran and is not in the recording.
  std::vector<std::string> leftOut;

  // File names, in the order of the image chunks.
  std::vector<std::string> images;
  std::vector<std::vector<LoadedImage>> layouts;
};

std::string toJson(const RecordingInfo& info);
RecordingInfo infoFromJson(std::string_view json);

// A few lines for people, each ending in a newline.
std::string describe(const RecordingInfo& info);

}  // namespace unwindcheck
