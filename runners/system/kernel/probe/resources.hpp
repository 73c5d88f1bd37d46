#pragma once

#include <sys/mman.h>

#include "support/error.hpp"
#include "support/files.hpp"

namespace unwindcheck::kernel {

// This kernel cannot do what was asked. The case is then reported as not run.
class Refusal : public Error {
 public:
  using Error::Error;
};

// For calls that return a descriptor or a negative number, and set errno.
inline int unlessRefused(long result, std::string_view what) {
  if (result < 0) throw Refusal("the kernel refuses {} ({})", what, std::generic_category().message(errno));
  return static_cast<int>(result);
}

// Memory that the kernel writes to.
class SharedMemory {
 public:
  SharedMemory(const FileDescriptor& file, std::size_t size)
      : start_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0)), size_(size) {
    if (start_ == MAP_FAILED) throw systemError("cannot map {} bytes of the kernel's", size);
  }
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory() { munmap(start_, size_); }

  template <typename T>
  T* as() const {
    return static_cast<T*>(start_);
  }

 private:
  void* start_;
  std::size_t size_;
};

}  // namespace unwindcheck::kernel
