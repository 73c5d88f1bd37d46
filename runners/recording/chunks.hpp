// The container of a recording: a magic number, a version, and compressed chunks under one chain of
// checksums.
#pragma once

#include "support/wire.hpp"

namespace unwindcheck {

constexpr std::uint32_t kRecordingVersion = 1;

enum class ChunkKind : std::uint32_t { info = 1, image = 2, samples = 3, end = 4 };

struct Chunk {
  ChunkKind kind;
  std::uint32_t size;
  ByteView packed;

  Bytes unpack() const;
};

// Checks the whole file, so nothing is read from one that is cut or damaged. Leaves out the end chunk.
std::vector<Chunk> splitIntoChunks(ByteView file);

class ChunkWriter {
 public:
  ChunkWriter();
  void add(ChunkKind kind, ByteView content);
  // The file; add nothing more.
  ByteView finish();

 private:
  WireWriter file_;
  std::uint64_t checksum_ = 0;
};

}  // namespace unwindcheck
