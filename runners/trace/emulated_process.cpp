#include "trace/emulated_process.hpp"

#include <elf.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <sstream>

#include "recording/vdso.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace unwindcheck {

std::size_t EmulatedProcess::read(Address address, std::span<std::uint8_t> into) const {
  const iovec local{into.data(), into.size()};
  const iovec remote{reinterpret_cast<void*>(guestBase_ + address),
                     into.size()};  // NOLINT(performance-no-int-to-ptr)
  const ssize_t count = process_vm_readv(liveThread(), &local, 1, &remote, 1, 0);
  if (count < 0 && errno != EFAULT) throw systemError("cannot read QEMU's memory with process_vm_readv");
  return count < 0 ? 0 : count;
}

// The stack starts with argc, two lists that each end in a null, and the pairs of the auxiliary vector.
void EmulatedProcess::findVdso(Address sp) {
  const auto next = [&] { return readWord(arch_, sp += arch_.wordSize).value_or(0); };
  for (int nulls = 0; nulls < 2;) nulls += next() == 0 ? 1 : 0;
  for (Word type = next(); type != AT_NULL; type = next()) {
    const Word value = next();
    if (type != AT_SYSINFO_EHDR || value == 0) continue;
    Bytes memory(kMaxVdsoBytes);
    memory.resize(read(value, memory));
    vdso_ = vdsoAt(value, memory);
  }
}

const Module* EmulatedProcess::add(Module module, Witness witness) {
  ++generation_;
  witnesses_.push_back(std::move(witness));
  return &layout_.modules.emplace_back(std::move(module));
}

const Module* EmulatedProcess::discover(Address address) {
  if (const Module* known = layout_.findModule(address)) return known;
  if (anonymousPages_.contains(address / kPageSize)) return nullptr;

  const FilePlace place = findFile(readMaps(), address);
  if (place.inode == 0 && vdso_ && vdso_->contains(address)) return add(*vdso_, {address, place});
  if (const std::shared_ptr<const ElfImage> image = loadImage(place)) {
    for (const ElfImage::Segment& segment : image->segments()) {
      if (!segment.executable || place.offset - segment.offset >= segment.fileSize) continue;
      return add({image, address - (place.offset - segment.offset) - segment.address}, {address, place});
    }
    return nullptr;
  }
  anonymousPages_.insert(address / kPageSize);
  return nullptr;
}

void EmulatedProcess::mappingsChanged() {
  anonymousPages_.clear();
  const std::string maps = readMaps();
  for (auto i = std::ssize(witnesses_) - 1; i >= 0; --i) {
    const FilePlace place = findFile(maps, witnesses_[i].address);
    // Not the path, which changes when the file is renamed or deleted.
    if (place.inode == witnesses_[i].place.inode && place.offset == witnesses_[i].place.offset) continue;
    ++generation_;
    witnesses_.erase(witnesses_.begin() + i);
    layout_.modules.erase(layout_.modules.begin() + i);
  }
}

// Inside QEMU, the calling thread: the first one has no memory once it has exited.
pid_t EmulatedProcess::liveThread() const {
  thread_local const pid_t self = gettid();
  return pid_ == kThisProcess ? self : pid_;
}

std::string EmulatedProcess::readMaps() const { return readFile(fmt::format("/proc/{}/maps", liveThread())); }

EmulatedProcess::FilePlace EmulatedProcess::findFile(const std::string& maps, Address address) const {
  const Address host = guestBase_ + address;
  std::istringstream lines(maps);
  for (std::string line; std::getline(lines, line);) {
    Address start = 0;
    Address end = 0;
    FilePlace place;
    int pathAt = 0;
    // NOLINTNEXTLINE(cert-err34-c): the kernel wrote these numbers
    std::sscanf(line.c_str(), "%" SCNx64 "-%" SCNx64 " %*s %" SCNx64 " %*s %" SCNu64 " %n", &start, &end,
                &place.offset, &place.inode, &pathAt);
    if (host < start || host >= end || place.inode == 0) continue;
    place.offset += host - start;
    place.path = line.substr(pathAt);
    return place;
  }
  return {};
}

std::shared_ptr<const ElfImage> EmulatedProcess::loadImage(const FilePlace& place) {
  // Shared anonymous memory and a JIT's memfd have a path that names no file.
  if (!std::filesystem::is_regular_file(place.path)) return nullptr;
  const MappedFile file(place.path);
  if (!asText(file.bytes()).starts_with("\177ELF")) return nullptr;

  const std::string name = Path(place.path).filename();
  for (const auto& image : images_) {
    if (image->name() == name && std::ranges::equal(image->bytes(), file.bytes())) return image;
  }
  auto image = std::make_shared<const ElfImage>(name, Bytes(file.bytes().begin(), file.bytes().end()));
  return &image->arch() == &arch_ ? images_.emplace_back(std::move(image)) : nullptr;
}

}  // namespace unwindcheck
