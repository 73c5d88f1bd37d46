#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arch/arch.hpp"
#include "support/bytes.hpp"

namespace unwindcheck {

// A program or a shared object, whole. Addresses here are link-time addresses. Safe to share between threads.
class ElfImage {
 public:
  struct Segment {
    Address address;
    std::uint64_t offset;
    std::uint64_t fileSize;
    std::uint64_t memorySize;
    bool executable;
    bool writable;
  };
  struct Section {
    std::string name;
    Address address;
    std::uint64_t size;
    // As stored: empty for .bss, and still compressed if `compressed`.
    ByteView bytes;
    bool executable;
    bool compressed;
  };
  struct Symbol {
    std::string name;
    Address address;
    std::uint64_t size;
  };

  // Throws unless `bytes` are an ELF program or shared object for a known architecture.
  ElfImage(std::string name, Bytes bytes);
  ElfImage(const ElfImage&) = delete;
  ElfImage& operator=(const ElfImage&) = delete;

  const std::string& name() const { return name_; }
  ByteView bytes() const { return bytes_; }
  const Arch& arch() const { return *arch_; }
  // The dynamic linker's path; empty for a static program.
  const std::string& interpreter() const { return interpreter_; }

  // The PT_LOAD segments; never empty, and inside the file.
  const std::vector<Segment>& segments() const { return segments_; }
  // PT_GNU_EH_FRAME.
  const std::optional<Segment>& ehFrameHeader() const { return ehFrameHeader_; }
  const std::vector<Section>& sections() const { return sections_; }
  const Section* findSection(std::string_view name) const;
  // The function that holds `address`, or null.
  const Symbol* findFunction(Address address) const;
  // The file's bytes from `address` to the end of its segment.
  ByteView bytesFrom(Address address) const;

 private:
  class Parser;

  std::string name_;
  Bytes bytes_;
  const Arch* arch_ = nullptr;
  std::string interpreter_;
  std::vector<Segment> segments_;
  std::optional<Segment> ehFrameHeader_;
  std::vector<Section> sections_;
  // By address, one for each.
  std::vector<Symbol> functions_;
};

}  // namespace unwindcheck
