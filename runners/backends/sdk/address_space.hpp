#pragma once

#include "backends/protocol.hpp"
#include "support/files.hpp"

namespace unwindcheck {

// The modules of a layout, with their files mapped.
class AddressSpace {
 public:
  explicit AddressSpace(std::vector<ModuleFile> modules);

  std::span<const ModuleFile> modules() const { return modules_; }
  ByteView fileOf(std::size_t module) const { return files_[module].bytes(); }
  // An index into `modules`.
  std::optional<std::size_t> moduleAt(Address address) const;
  // The `size` bytes that a file puts at `address`, or nothing unless one mapping holds them all.
  ByteView fileBytes(Address address, std::size_t size) const;

 private:
  struct Span {
    Address start;
    ByteView bytes;
    std::size_t module;
  };

  const Span* spanAt(Address address) const;

  std::vector<ModuleFile> modules_;
  std::vector<MappedFile> files_;
  // By address.
  std::vector<Span> spans_;
};

// The memory that an unwinder may read for one sample: the sample's regions first, then the files.
class Memory {
 public:
  Memory(const Sample& sample, const AddressSpace& space) : sample_(sample), space_(space) {}

  // Nothing if the bytes are not all there.
  ByteView bytes(Address address, std::size_t size) const {
    const ByteView sampled = sample_.memory(address, size);
    return sampled.empty() ? space_.fileBytes(address, size) : sampled;
  }

  template <typename T>
  std::optional<T> read(Address address) const {
    const ByteView found = bytes(address, sizeof(T));
    if (found.empty()) return std::nullopt;
    return WireReader(found).fixed<T>();
  }

  std::optional<Word> word(const Arch& arch, Address address) const {
    if (arch.wordSize == sizeof(Word)) return read<Word>(address);
    return read<std::uint32_t>(address);
  }

 private:
  const Sample& sample_;
  const AddressSpace& space_;
};

}  // namespace unwindcheck
