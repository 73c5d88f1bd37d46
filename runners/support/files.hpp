#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "support/bytes.hpp"

namespace unwindcheck {

using Path = std::filesystem::path;

class FileDescriptor {
 public:
  FileDescriptor() = default;
  explicit FileDescriptor(int number) : number_(number) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor();

  int get() const { return number_; }
  // Gives up the number without closing it.
  int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

struct Pipe {
  Pipe();
  FileDescriptor readEnd;
  FileDescriptor writeEnd;
};

// A whole regular file, read-only.
class MappedFile {
 public:
  explicit MappedFile(const Path& path);
  MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  MappedFile& operator=(MappedFile&&) = delete;
  ~MappedFile();

  ByteView bytes() const { return bytes_; }

 private:
  ByteView bytes_;
};

// A file that lives in memory and has a path that child processes can open. Nothing is left to clean up.
class MemoryFile {
 public:
  explicit MemoryFile(ByteView content = {});
  int descriptor() const { return file_.get(); }
  Path path() const;

 private:
  FileDescriptor file_;
};

// open(2) with O_CLOEXEC.
FileDescriptor openFile(const Path& path, int flags);
std::string readFile(const Path& path);
void writeAll(int descriptor, ByteView bytes);

// Leaves either the whole new content at `path`, or what was there before.
void writeFileAtomically(const Path& path, ByteView content);

// Throws now what writeFileAtomically would throw after the work is done.
void requireWritable(const Path& path);

}  // namespace unwindcheck
