#include "formats/perf_header.hpp"

#include "recording/perf_window.hpp"

namespace unwindcheck {
namespace {

constexpr unsigned kBuildIdFeature = 2;
constexpr unsigned kArchFeature = 6;
constexpr std::uint16_t kMiscBuildIdSize = 1U << 15;
constexpr std::size_t kNameAlignment = 64;

struct FileSection {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct FileHeader {
  std::array<char, 8> magic{'P', 'E', 'R', 'F', 'I', 'L', 'E', '2'};
  std::uint64_t size = sizeof(FileHeader);
  std::uint64_t attrSize = 0;
  FileSection attrs;
  FileSection data;
  FileSection eventTypes;
  std::array<std::uint64_t, 4> features{1U << kBuildIdFeature | 1U << kArchFeature};
};

// Newer system headers have a longer perf_event_attr, which must not change the file.
constexpr std::size_t kAttrSize = PERF_ATTR_SIZE_VER7;

void writeAttr(WireWriter& out, const PerfDataOptions& options, std::size_t event) {
  perf_event_attr attr{};
  attr.type = PERF_TYPE_SOFTWARE;
  attr.size = kAttrSize;
  attr.config = PERF_COUNT_SW_CPU_CLOCK;
  attr.sample_period = kPerfPeriodNanoseconds;
  attr.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | PERF_SAMPLE_ID |
                     PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_REGS_USER |
                     PERF_SAMPLE_STACK_USER | PERF_SAMPLE_DATA_SRC;
  attr.read_format = PERF_FORMAT_ID;
  attr.disabled = attr.inherit = attr.enable_on_exec = attr.sample_id_all = 1;
  attr.exclude_kernel = attr.exclude_hv = attr.exclude_callchain_user = 1;
  if (event == 0) attr.mmap = attr.mmap2 = attr.mmap_data = attr.comm = attr.comm_exec = attr.task = 1;
  attr.sample_regs_user = options.masks[event].bits();
  attr.sample_stack_user = static_cast<std::uint32_t>(options.stackSize.value_or(kMaxPerfStackBytes));
  out.raw({reinterpret_cast<const std::uint8_t*>(&attr), kAttrSize});
}

void writeBuildId(WireWriter& out, std::string_view name, ByteView id) {
  constexpr std::int32_t kHostMachine = -1;
  constexpr std::size_t kIdField = 20;
  const std::size_t nameSize = paddedSize(name, kNameAlignment);
  const std::size_t size = sizeof(perf_event_header) + sizeof kHostMachine + kIdField + 4 + nameSize;
  out.fixed(perf_event_header{0, PERF_RECORD_MISC_USER | kMiscBuildIdSize, static_cast<std::uint16_t>(size)});
  out.fixed(kHostMachine);
  writePadded(out, id, kIdField);
  out.fixed(static_cast<std::uint32_t>(id.size()));
  writePadded(out, asBytes(name), nameSize);
}

}  // namespace

void writePadded(WireWriter& out, ByteView bytes, std::size_t size) {
  static constexpr std::array<std::uint8_t, kMaxPerfStackBytes> kZeros{};
  out.raw(bytes);
  out.raw(ByteView(kZeros).first(size - bytes.size()));
}

void writePerfHeader(WireWriter& out, const PerfDataOptions& options, std::uint64_t dataSize) {
  const std::size_t events = options.masks.size();
  constexpr std::size_t kIdSize = sizeof(std::uint64_t);
  FileHeader header;
  header.attrSize = kAttrSize + sizeof(FileSection);
  header.attrs = {sizeof header + events * kIdSize, events * header.attrSize};
  header.data = {header.attrs.offset + header.attrs.size, dataSize};
  out.fixed(header);
  for (std::size_t event = 0; event < events; ++event) out.fixed(perfEventId(event));
  for (std::size_t event = 0; event < events; ++event) {
    writeAttr(out, options, event);
    out.fixed(FileSection{sizeof header + event * kIdSize, kIdSize});
  }
}

void writePerfFeatures(WireWriter& out, std::uint64_t offset, const PerfDataOptions& options,
                       const std::map<std::string, Bytes>& buildIds) {
  // In the order of their bits.
  std::array<WireWriter, 2> features;
  auto& [ids, arch] = features;
  for (const auto& [name, id] : buildIds) writeBuildId(ids, name, id);
  const std::size_t archSize = paddedSize(options.kernel->name, kNameAlignment);
  arch.fixed(static_cast<std::uint32_t>(archSize));
  writePadded(arch, asBytes(options.kernel->name), archSize);

  offset += features.size() * sizeof(FileSection);
  for (const WireWriter& feature : features) {
    out.fixed(FileSection{offset, feature.size()});
    offset += feature.size();
  }
  for (const WireWriter& feature : features) out.raw(feature.bytes());
}

}  // namespace unwindcheck
