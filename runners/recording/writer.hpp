#pragma once

#include "recording/chunks.hpp"
#include "recording/entry.hpp"
#include "recording/recording_info.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// Builds a recording, compressed, in memory. Nothing reaches the disk before `save`.
class RecordingWriter {
 public:
  explicit RecordingWriter(const Arch& arch) : arch_(arch) {}

  // In the order of RecordingInfo::images.
  void addImage(ByteView bytes);
  void add(const Entry& entry);
  // Completes `info` with the architecture and the counts of samples, and writes the file atomically.
  void save(RecordingInfo& info, const Path& path);

 private:
  void endBlock();

  const Arch& arch_;
  ChunkWriter chunks_;
  WireWriter block_;
  Entry previous_;
  std::uint64_t samples_ = 0;
  std::uint64_t betweenChains_ = 0;
};

}  // namespace unwindcheck
