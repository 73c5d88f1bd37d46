#include "support/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <random>

#include "support/error.hpp"

namespace unwindcheck {

FileDescriptor::~FileDescriptor() {
  if (number_ >= 0) close(number_);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw systemError("cannot make a pipe");
  readEnd = FileDescriptor(ends[0]);
  writeEnd = FileDescriptor(ends[1]);
}

MappedFile::MappedFile(const Path& path) {
  // O_NONBLOCK, or opening a FIFO by mistake would wait for a writer.
  const FileDescriptor file = openFile(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    throw Error("{} is not a regular file", path.string());
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size == 0) return;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start == MAP_FAILED) throw systemError("cannot read {}", path.string());
  bytes_ = {static_cast<const std::uint8_t*>(start), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
}

MemoryFile::MemoryFile(ByteView content) : file_(memfd_create("unwindcheck", MFD_CLOEXEC)) {
  if (!file_) throw systemError("cannot make a file in memory");
  writeAll(file_.get(), content);
}

Path MemoryFile::path() const { return fmt::format("/proc/{}/fd/{}", getpid(), file_.get()); }

FileDescriptor openFile(const Path& path, int flags) {
  FileDescriptor file(open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (!file) throw systemError("cannot open {}", path.string());
  return file;
}

std::string readFile(const Path& path) {
  const FileDescriptor file = openFile(path, O_RDONLY);
  std::string content;
  std::array<char, 16384> buffer;
  while (const ssize_t count = TEMP_FAILURE_RETRY(read(file.get(), buffer.data(), buffer.size()))) {
    if (count < 0) throw systemError("cannot read {}", path.string());
    content.append(buffer.data(), count);
  }
  return content;
}

void writeAll(int descriptor, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (count < 0) throw systemError("the write failed");
    bytes = bytes.subspan(count);
  }
}

namespace {

// Devices and pipes, such as /dev/stdout, are written in place: a rename would replace them.
bool isStream(const Path& path) { return std::filesystem::is_other(path); }

}  // namespace

void requireWritable(const Path& path) {
  if (std::filesystem::is_directory(path)) throw Error("{} is a directory; name a file", path.string());
  const Path needed = isStream(path) ? path : std::filesystem::weakly_canonical(absolute(path)).parent_path();
  if (access(needed.c_str(), W_OK) != 0)
    throw systemError("cannot write {}: {}", path.string(), needed.string());
}

void writeFileAtomically(const Path& path, ByteView content) {
  requireWritable(path);
  if (isStream(path)) return writeAll(openFile(path, O_WRONLY | O_APPEND).get(), content);

  const Path target = std::filesystem::weakly_canonical(absolute(path));
  const Path temporary = target.parent_path() / fmt::format(".unwindcheck-{:08x}", std::random_device()());
  const FileDescriptor file = openFile(temporary, O_WRONLY | O_CREAT | O_EXCL);
  try {
    writeAll(file.get(), content);
    if (fsync(file.get()) != 0 || rename(temporary.c_str(), target.c_str()) != 0) {
      throw systemError("the write failed");
    }
  } catch (const Error& error) {
    unlink(temporary.c_str());
    throw Error("{}: {}", path.string(), error.what());
  }
}

}  // namespace unwindcheck
