#pragma once

#include <set>

#include "support/files.hpp"
#include "support/wire.hpp"

namespace unwindcheck {

// A root file system in the format of Linux's Documentation/driver-api/early-userspace/buffer-format.rst.
class Initramfs {
 public:
  Initramfs();

  // Names are relative, and their folders are made as needed.
  void addFolder(const Path& name);
  // Every file may be run.
  void addFile(const Path& name, ByteView content);
  // Valid while this object lives, which takes no more files.
  ByteView finish();

 private:
  struct Device {
    unsigned major;
    unsigned minor;
  };
  void add(std::string_view name, unsigned mode, ByteView content = {}, Device device = {0, 0});
  void align();

  WireWriter archive_;
  std::set<Path> folders_;
  unsigned entries_ = 0;
};

}  // namespace unwindcheck
