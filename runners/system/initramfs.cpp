#include "system/initramfs.hpp"

#include <sys/stat.h>

namespace unwindcheck {

Initramfs::Initramfs() {
  // The kernel opens it for init, before anything is mounted.
  addFolder("dev");
  add("dev/console", S_IFCHR | 0600, {}, {5, 1});
}

void Initramfs::addFolder(const Path& name) {
  if (name.empty() || !folders_.insert(name).second) return;
  addFolder(name.parent_path());
  add(name.native(), S_IFDIR | 0755);
}

void Initramfs::addFile(const Path& name, ByteView content) {
  addFolder(name.parent_path());
  add(name.native(), S_IFREG | 0755, content);
}

ByteView Initramfs::finish() {
  add("TRAILER!!!", 0);
  return archive_.bytes();
}

void Initramfs::add(std::string_view name, unsigned mode, ByteView content, Device device) {
  archive_.raw(asBytes("070701"));
  // Inode, mode, user, group, links, time, size, its device, the device that it is, name size, checksum.
  for (const std::size_t field :
       std::initializer_list<std::size_t>{++entries_, mode, 0, 0, 1, 0, content.size(), 0, 0, device.major,
                                          device.minor, name.size() + 1, 0})
    archive_.raw(asBytes(fmt::format("{:08x}", field)));
  archive_.raw(asBytes(name));
  archive_.fixed('\0');
  align();
  archive_.raw(content);
  align();
}

void Initramfs::align() {
  while (archive_.size() % 4 != 0) archive_.fixed('\0');
}

}  // namespace unwindcheck
