#include "formats/perf_data.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>

#include "formats/perf_header.hpp"
#include "recording/perf_window.hpp"

namespace unwindcheck {
namespace {

// Above any real one, for perf looks into /proc/PID and /tmp/perf-PID.map on the machine where it runs.
constexpr std::uint32_t kProcessId = 5'000'000;
constexpr std::uint64_t kStartNanoseconds = 1'000'000'000;
constexpr std::uint64_t kPageSize = 4096;
constexpr std::size_t kMaxCommandLength = 15;
constexpr std::size_t kFieldSize = sizeof(std::uint64_t);
// perf holds the records of two rounds in memory, to sort them.
constexpr std::uint32_t kRecordFinishedRound = 68;
constexpr std::size_t kRoundBytes = 512 << 10;
constexpr std::uint64_t kNoDataSource = PERF_MEM_S(OP, NA) | PERF_MEM_S(LVL, NA) | PERF_MEM_S(SNOOP, NA) |
                                        PERF_MEM_S(LOCK, NA) | PERF_MEM_S(TLB, NA);

std::uint64_t roundUp(std::uint64_t size, std::uint64_t grain) { return (size + grain - 1) / grain * grain; }

std::uint64_t timeOf(const PerfSampleLabel& label) {
  return kStartNanoseconds + label.number * kPerfPeriodNanoseconds;
}

std::uint32_t threadIdOf(const PerfSampleLabel& label) {
  return kProcessId + static_cast<std::uint32_t>(label.thread);
}

}  // namespace

std::vector<PerfMapping> perfMappings(const Module& module) {
  const ElfImage& image = *module.image;
  std::vector<PerfMapping> mappings;
  for (const ElfImage::Segment& segment : image.segments()) {
    if (segment.fileSize == 0) continue;
    const Address start = module.bias + segment.address;
    if (image.name() == kVdsoName)
      return {{start - segment.offset, roundUp(image.bytes().size(), kPageSize), 0, PROT_READ | PROT_EXEC}};
    const std::uint64_t lead = segment.offset % kPageSize;
    const int protection =
        PROT_READ | (segment.writable ? PROT_WRITE : 0) | (segment.executable ? PROT_EXEC : 0);
    mappings.push_back({start - lead, roundUp(lead + segment.fileSize, kPageSize), segment.offset - lead,
                        static_cast<std::uint32_t>(protection)});
  }
  return mappings;
}

template <typename WriteBody>
void PerfDataWriter::record(std::uint32_t type, std::uint16_t misc, const WriteBody& writeBody) {
  const std::size_t start = out_.size();
  out_.fixed(perf_event_header{});
  writeBody();
  out_.overwrite(start, perf_event_header{type, misc, static_cast<std::uint16_t>(out_.size() - start)});
  dataSize_ += out_.size() - start;
}

PerfDataWriter::PerfDataWriter(int file, PerfImages& images, PerfDataOptions options)
    : file_(file), images_(images), options_(std::move(options)) {
  if (const auto size = options_.stackSize;
      size && (*size == 0 || *size % kFieldSize != 0 || *size > kMaxPerfStackBytes))
    throw Error("a stack copy cannot have {} bytes; give a multiple of 8, from 8 to {}", *size,
                kMaxPerfStackBytes);
  writePerfHeader(out_, options_, 0);
  record(PERF_RECORD_COMM, PERF_RECORD_MISC_COMM_EXEC, [&] {
    const std::string command = plainFileName(options_.command).substr(0, kMaxCommandLength);
    writeTask();
    writePadded(out_, asBytes(command), paddedSize(command, kFieldSize));
    writeSampleId();
  });
}

void PerfDataWriter::add(const Layout& layout, const Sample& sample, const PerfSampleLabel& label) {
  label_ = label;
  if (label.thread != 0 && threads_.insert(label.thread).second) announceThread();
  if (&layout != layout_) announceLayout(layout);
  announceCode(sample);
  record(PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER, [&] {
    out_.fixed(sample.registers[options_.arch->pc]);
    writeTask();
    out_.fixed(timeOf(label));
    out_.fixed(Address{0});  // The address of the data that was touched.
    out_.fixed(perfEventId(label.event));
    out_.fixed(kPerfPeriodNanoseconds);
    out_.fixed(std::uint64_t{0});  // The length of the kernel's own chain.
    writeRegisters(sample.registers, options_.masks[label.event]);
    writeStack(sample);
    out_.fixed(kNoDataSource);
  });
  if (out_.size() >= kRoundBytes) flush();
}

void PerfDataWriter::finish() {
  flush();
  WireWriter header;
  writePerfHeader(header, options_, dataSize_);
  writePerfFeatures(out_, header.size() + dataSize_, options_, buildIds_);
  writeAll(file_, out_.bytes());
  if (lseek(file_, 0, SEEK_SET) != 0) throw systemError("cannot go back to the header of perf.data");
  writeAll(file_, header.bytes());
}

void PerfDataWriter::flush() {
  record(kRecordFinishedRound, 0, [] {});
  writeAll(file_, out_.bytes());
  out_.clear();
}

void PerfDataWriter::writeTask() {
  out_.fixed(kProcessId);
  out_.fixed(threadIdOf(label_));
}

// Ends each of the kernel's records but a sample. They belong to the first event.
void PerfDataWriter::writeSampleId() {
  writeTask();
  out_.fixed(timeOf(label_));
  out_.fixed(perfEventId(0));
}

// Registers that recordings lack, such as flags and segments, are 0.
void PerfDataWriter::writeRegisters(const Registers& registers, PerfMask mask) {
  const Arch& arch = *options_.arch;
  std::array<Word, 64> values{};
  for (const RegisterInfo& info : arch.registers)
    values[static_cast<std::size_t>(info.perf)] = registers[info.dwarf];
  out_.fixed<std::uint64_t>(arch.wordSize == sizeof(Word) ? PERF_SAMPLE_REGS_ABI_64
                                                          : PERF_SAMPLE_REGS_ABI_32);
  for (std::uint64_t rest = mask.bits(); rest != 0; rest &= rest - 1)
    out_.fixed(values[std::countr_zero(rest)]);
}

// The room, the bytes, and how many of them are real.
void PerfDataWriter::writeStack(const Sample& sample) {
  const Bytes stack = perfWindow(*options_.arch, sample, options_.stackSize.value_or(kMaxPerfStackBytes));
  const std::uint64_t room = options_.stackSize.value_or(roundUp(stack.size(), kFieldSize));
  out_.fixed(room);
  if (room == 0) return;
  writePadded(out_, stack, room);
  out_.fixed(std::uint64_t{stack.size()});
}

void PerfDataWriter::announceThread() {
  record(PERF_RECORD_FORK, 0, [&] {
    // The process and its parent, then the thread and its parent.
    out_.fixed(std::array{kProcessId, kProcessId, threadIdOf(label_), kProcessId});
    out_.fixed(timeOf(label_));
    writeSampleId();
  });
}

// There is no record for munmap: a mapping lasts until another covers it.
void PerfDataWriter::announceLayout(const Layout& layout) {
  for (const Module& module : layout.modules) {
    const auto isSame = [&](const Module& old) {
      return old.image == module.image && old.bias == module.bias;
    };
    if (layout_ != nullptr && std::ranges::any_of(layout_->modules, isSame)) continue;
    const PerfImages::File& file = images_.place(module.image);
    if (!file.buildId.empty()) buildIds_.emplace(file.name, file.buildId);
    for (const PerfMapping& mapping : perfMappings(module)) {
      announceMapping(mapping, file.name);
      codePages_.erase(codePages_.lower_bound(mapping.start),
                       codePages_.lower_bound(mapping.start + mapping.size));
    }
  }
  layout_ = &layout;
}

// perf learns that there is generated code, but the format has no place for its bytes.
void PerfDataWriter::announceCode(const Sample& sample) {
  for (const Region& region : sample.regions) {
    if (region.kind != RegionKind::code) continue;
    for (Address page = region.start - region.start % kPageSize; page < region.end() && page + kPageSize != 0;
         page += kPageSize) {
      if (codePages_.insert(page).second)
        announceMapping({page, kPageSize, page, PROT_READ | PROT_EXEC}, "//anon");
    }
  }
}

void PerfDataWriter::announceMapping(const PerfMapping& mapping, std::string_view name) {
  const bool isData = (mapping.protection & PROT_EXEC) == 0;
  record(PERF_RECORD_MMAP2, PERF_RECORD_MISC_USER | (isData ? PERF_RECORD_MISC_MMAP_DATA : 0), [&] {
    writeTask();
    out_.fixed(std::array{mapping.start, mapping.size, mapping.offset});
    out_.fixed(std::array<std::uint64_t, 3>{});  // The device, the inode and its generation.
    out_.fixed(std::array<std::uint32_t, 2>{mapping.protection, MAP_PRIVATE});
    writePadded(out_, asBytes(name), paddedSize(name, kFieldSize));
    writeSampleId();
  });
}

}  // namespace unwindcheck
