#include "trace/spool.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>

namespace unwindcheck {
namespace {

constexpr std::size_t kGrowth = std::size_t{1} << 20;
constexpr std::size_t kResidentBytes = std::size_t{16} << 20;

void* mapShared(const FileDescriptor& file, std::size_t size) {
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (start == MAP_FAILED) throw systemError("cannot map the trace");
  return start;
}

}  // namespace

void Spool::create(const Path& path, const Job& job) {
  WireWriter out;
  out.fixed(job);
  writeAll(openFile(path, O_WRONLY | O_CREAT | O_TRUNC).get(), out.bytes());
}

Spool::Spool(Path path)
    : path_(std::move(path)), job_(static_cast<Job*>(mapShared(openFile(path_, O_RDWR), sizeof(Job)))) {}

Spool::~Spool() {
  munmap(job_, sizeof(Job));
  if (!mapping_.empty()) munmap(mapping_.data(), mapping_.size());
}

void Spool::mapAtLeast(std::size_t size) {
  if (size <= mapping_.size()) return;
  size = (size / kGrowth + 1) * kGrowth;
  const FileDescriptor file = openFile(path_, O_RDWR);
  // Reserved now, so that a full disk is an error here and not a SIGBUS later.
  errno = posix_fallocate(file.get(), static_cast<off_t>(mapping_.size()),
                          static_cast<off_t>(size - mapping_.size()));
  if (errno != 0) throw systemError("cannot grow {}; free some space or set TMPDIR", path_.string());
  void* start = mapShared(file, size);
  if (!mapping_.empty()) munmap(mapping_.data(), mapping_.size());
  mapping_ = {static_cast<std::uint8_t*>(start), size};
}

void Spool::releaseBefore(std::size_t offset) {
  for (; released_ + kResidentBytes <= offset; released_ += kResidentBytes) {
    madvise(&mapping_[released_], kResidentBytes, MADV_DONTNEED);
  }
}

void Spool::append(SpoolRecord kind, ByteView content) {
  header_.clear();
  header_.fixed(kind);
  header_.number(content.size());
  const std::size_t start = sizeof(Job) + job_->spoolBytes;
  const std::size_t size = header_.size() + content.size();
  mapAtLeast(start + size);
  std::ranges::copy(content, std::ranges::copy(header_.bytes(), &mapping_[start]).out);
  std::atomic_signal_fence(std::memory_order_release);
  job_->spoolBytes += size;
}

}  // namespace unwindcheck
