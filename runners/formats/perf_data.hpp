// Writes the file that `perf record --call-graph dwarf` would have written. docs/export.md has the contents.
#pragma once

#include <linux/perf_event.h>

#include "formats/perf_images.hpp"
#include "formats/perf_registers.hpp"
#include "support/wire.hpp"

namespace unwindcheck {

struct PerfDataOptions {
  // The program's architecture, and the one that the file names.
  const Arch* arch = nullptr;
  const Arch* kernel = nullptr;
  std::string command;
  // One event for each.
  std::vector<PerfMask> masks;
  // Gives every sample room for this many bytes of stack, as the kernel does, and cuts the stack there. It is
  // a multiple of 8, up to kMaxPerfStackBytes. By default each sample takes the room that it needs.
  std::optional<std::size_t> stackSize;
};

struct PerfSampleLabel {
  // Becomes the time: one second, and this many microseconds. It must rise.
  std::uint64_t number = 0;
  std::uint64_t thread = 0;
  // An index into PerfDataOptions::masks.
  std::size_t event = 0;
};

// In whole pages.
struct PerfMapping {
  Address start = 0;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;
  std::uint32_t protection = 0;
};

// In the order in which a loader makes them.
std::vector<PerfMapping> perfMappings(const Module& module);

class PerfDataWriter {
 public:
  // `file` is empty and can seek. It and `images` must outlive the writer.
  PerfDataWriter(int file, PerfImages& images, PerfDataOptions options);

  // Maps what the last sample's layout did not hold. A layout must stay, unchanged, as long as the writer.
  void add(const Layout& layout, const Sample& sample, const PerfSampleLabel& label);
  // The file is not valid before this.
  void finish();

 private:
  template <typename WriteBody>
  void record(std::uint32_t type, std::uint16_t misc, const WriteBody& writeBody);
  void writeTask();
  void writeSampleId();
  void writeRegisters(const Registers& registers, PerfMask mask);
  void writeStack(const Sample& sample);
  void announceThread();
  void announceLayout(const Layout& layout);
  void announceCode(const Sample& sample);
  void announceMapping(const PerfMapping& mapping, std::string_view name);
  void flush();

  int file_;
  PerfImages& images_;
  PerfDataOptions options_;
  WireWriter out_;
  std::uint64_t dataSize_ = 0;
  PerfSampleLabel label_;
  const Layout* layout_ = nullptr;
  std::set<std::uint64_t> threads_;
  std::set<Address> codePages_;
  std::map<std::string, Bytes> buildIds_;
};

}  // namespace unwindcheck
