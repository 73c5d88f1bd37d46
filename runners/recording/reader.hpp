#pragma once

#include "recording/chunks.hpp"
#include "recording/entry.hpp"
#include "recording/layout.hpp"
#include "recording/recording_info.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// A recording on disk. Opening it checks every checksum and unpacks only the description. Safe to share
// between threads.
class Recording {
 public:
  explicit Recording(Path path);

  const Path& path() const { return path_; }
  const RecordingInfo& info() const { return info_; }
  const Arch& arch() const { return *info_.arch; }
  std::size_t blockCount() const { return blocks_.size(); }

  // Unpacks the images. Entry::layout indexes the result.
  std::vector<Layout> loadLayouts() const;

 private:
  friend class EntryReader;

  Error unreadable(const Error& cause) const;

  Path path_;
  MappedFile file_;
  RecordingInfo info_;
  std::vector<Chunk> images_;
  std::vector<Chunk> blocks_;
};

// Goes through a recording's entries in order, with one block in memory.
class EntryReader {
 public:
  explicit EntryReader(const Recording& recording) : EntryReader(recording, 0, recording.blockCount()) {}
  EntryReader(const Recording& recording, std::size_t firstBlock, std::size_t endBlock)
      : recording_(recording), nextBlock_(firstBlock), endBlock_(endBlock) {}
  EntryReader(const EntryReader&) = delete;
  EntryReader& operator=(const EntryReader&) = delete;

  // Null at the end. The entry is valid until the next call.
  const Entry* next();

 private:
  const Recording& recording_;
  std::size_t nextBlock_;
  std::size_t endBlock_;
  Bytes block_;
  WireReader in_;
  Entry entry_;
};

}  // namespace unwindcheck
