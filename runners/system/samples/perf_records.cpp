#include "system/samples/perf_records.hpp"

#include "support/wire.hpp"

namespace unwindcheck {
namespace {

std::string registerField(unsigned bit) { return fmt::format("regs[{}]", bit); }

class RecordReader {
 public:
  RecordReader(const perf_event_attr& event, const perf_event_header& header, ByteView body)
      : event_(event), in_(body), record_{header.type, {{"misc", header.misc}, {"size", header.size}}} {}

  PerfRecord read() {
    if (record_.type == PERF_RECORD_SAMPLE) {
      readSample();
    } else {
      readTask();
      if (record_.type == PERF_RECORD_MMAP2) readMapping();
      readName();
      if (event_.sample_id_all != 0) readSampleId();
    }
    if (!in_.atEnd())
      throw Error("a perf record of type {} has {} bytes too many", record_.type, in_.rest().size());
    return std::move(record_);
  }

 private:
  template <typename Type = std::uint64_t>
  std::uint64_t take(const std::string& name) {
    return record_.numbers[name] = in_.fixed<Type>();
  }
  bool has(std::uint64_t field) const { return (event_.sample_type & field) != 0; }

  void readTask(const std::string& prefix = "") {
    take<std::uint32_t>(prefix + "pid");
    take<std::uint32_t>(prefix + "tid");
  }

  void readSample() {
    if (has(PERF_SAMPLE_IP)) take("ip");
    if (has(PERF_SAMPLE_TID)) readTask();
    if (has(PERF_SAMPLE_TIME)) take("time");
    if (has(PERF_SAMPLE_ADDR)) take("addr");
    if (has(PERF_SAMPLE_ID)) take("id");
    if (has(PERF_SAMPLE_PERIOD)) take("period");
    if (has(PERF_SAMPLE_CALLCHAIN)) {
      for (std::uint64_t left = take("nr"); left > 0; --left)
        record_.callchain.push_back(in_.fixed<Address>());
    }
    if (has(PERF_SAMPLE_REGS_USER) && take("abi") != PERF_SAMPLE_REGS_ABI_NONE) {
      for (unsigned bit = 0; bit < 64; ++bit) {
        if ((event_.sample_regs_user >> bit & 1) != 0) take(registerField(bit));
      }
    }
    if (has(PERF_SAMPLE_STACK_USER)) {
      const ByteView room = in_.raw(take("stack.size"));
      if (!room.empty()) {
        const ByteView real = WireReader(room).raw(take("stack.dyn_size"));
        record_.stack.assign(real.begin(), real.end());
      }
    }
    if (has(PERF_SAMPLE_DATA_SRC)) take("data_src");
  }

  void readMapping() {
    for (const char* name : {"addr", "len", "pgoff"}) take(name);
    for (const char* name : {"maj", "min"}) take<std::uint32_t>(name);
    for (const char* name : {"ino", "ino_generation"}) take(name);
    for (const char* name : {"prot", "flags"}) take<std::uint32_t>(name);
  }

  // With a NUL, and padded to a multiple of 8 bytes.
  void readName() {
    const std::size_t length = asText(in_.rest()).find('\0');
    record_.name = asText(in_.raw((length / 8 + 1) * 8).first(length));
  }

  void readSampleId() {
    if (has(PERF_SAMPLE_TID)) readTask("sample_id.");
    if (has(PERF_SAMPLE_TIME)) take("sample_id.time");
    if (has(PERF_SAMPLE_ID)) take("sample_id.id");
  }

  const perf_event_attr& event_;
  WireReader in_;
  PerfRecord record_;
};

}  // namespace

void PerfRecord::copyRegisters(const Arch& arch, Registers& into) const {
  for (const RegisterInfo& info : arch.registers) {
    const auto value = numbers.find(registerField(static_cast<unsigned>(info.perf)));
    if (value != numbers.end()) into[info.dwarf] = value->second & arch.wordMask();
  }
}

std::vector<PerfRecord> readPerfRecords(const perf_event_attr& event, ByteView bytes) {
  std::vector<PerfRecord> records;
  for (WireReader in(bytes); !in.atEnd();) {
    const auto header = in.fixed<perf_event_header>();
    const ByteView body = in.raw(header.size - sizeof header);
    if (header.type == PERF_RECORD_SAMPLE || header.type == PERF_RECORD_MMAP2 ||
        header.type == PERF_RECORD_COMM)
      records.push_back(RecordReader(event, header, body).read());
  }
  return records;
}

}  // namespace unwindcheck
