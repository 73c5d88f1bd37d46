#pragma once

#include <sys/types.h>

#include <map>

#include "backends/sdk/address_space.hpp"

namespace unwindcheck {

// libunwind opens the paths in /proc/PID/maps, and a file in memory has none. These are copies in a private
// folder, which a process of its own removes however this one ends.
class ImageCopies {
 public:
  ImageCopies();
  ImageCopies(const ImageCopies&) = delete;
  ImageCopies& operator=(const ImageCopies&) = delete;
  ~ImageCopies();

  // Makes the copy on first use.
  std::string pathOf(const AddressSpace& space, std::size_t module);
  void clear();

 private:
  Path folder_;
  Pipe lifeline_;
  pid_t cleaner_;
  std::map<std::size_t, Path> copies_;
};

}  // namespace unwindcheck
