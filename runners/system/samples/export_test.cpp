// Holds the perf.data that `export` writes to the records of a real kernel, field by field.
#include <fmt/format.h>

#include <set>

#include "support/install_layout.hpp"
#include "support/testing.hpp"
#include "support/wire.hpp"
#include "system/samples/real_recording.hpp"
#include "system/samples/trials.hpp"

namespace unwindcheck {
namespace {

using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using Fields = std::set<std::string>;

struct PerfData {
  explicit PerfData(const Path& file) {
    const std::string content = readFile(file);
    // The header: magic, size, attr_size, and then the offset and size of the events and of the records.
    const auto header = WireReader(asBytes(content)).fixed<std::array<std::uint64_t, 7>>();
    std::memcpy(&event, &content.at(header[3]), PERF_ATTR_SIZE_VER7);
    const ByteView data = asBytes(content).subspan(header[5], header[6]);
    records.assign(data.begin(), data.end());
  }

  perf_event_attr event{};
  Bytes records;
};

// What tells of the occasion and not of the program: who ran it, when, from which disk, and what fired.
bool isCircumstance(std::uint32_t type, const std::string& field) {
  if (field.starts_with("sample_id.") || field == "pid" || field == "tid") return true;
  if (type == PERF_RECORD_SAMPLE) return Fields{"time", "id", "period", "addr"}.contains(field);
  // The size follows from the length of the file's path.
  return type == PERF_RECORD_MMAP2 && Fields{"maj", "min", "ino", "ino_generation", "size"}.contains(field);
}

class Comparison {
 public:
  Comparison(const SteppedRun& run, std::span<const PerfRecord* const> samples)
      : run_(run), samples_(samples) {}

  // The fields in which any of these records differs from the kernel's.
  Fields differences(const perf_event_attr& event, ByteView bytes) {
    differences_.clear();
    std::size_t samples = 0;
    std::vector<PerfRecord> others;
    for (const PerfRecord& ours : readPerfRecords(event, bytes)) {
      if (ours.type != PERF_RECORD_SAMPLE) {
        others.push_back(ours);
      } else if (samples++ < samples_.size()) {
        compare("sample.", *samples_[samples - 1], ours);
      }
    }
    if (samples != samples_.size()) differences_.insert("the number of samples");
    compareStart(others);
    return differences_;
  }

 private:
  // The kernel's command and its mappings of images, in its order.
  void compareStart(std::span<const PerfRecord> ours) {
    std::size_t next = 0;
    for (const PerfRecord& real : run_.start) {
      if (real.type == PERF_RECORD_MMAP2 &&
          Fields{"[stack]", "[vvar]", "[heap]", "//anon"}.contains(real.name))
        continue;
      if (next++ < ours.size())
        compare(real.type == PERF_RECORD_COMM ? "comm." : "mmap2.", real, ours[next - 1]);
    }
    if (next != ours.size()) differences_.insert("the number of mappings");
  }

  void compare(const std::string& kind, const PerfRecord& real, PerfRecord ours) {
    // The vector length, which the kernel gives only to the events of a hardware counter.
    for (const RegisterInfo& info : run_.arch->registers) {
      if (info.gdb == GdbReg::absent && ours.numbers.erase(registerField(info)) != 0)
        ours.numbers["size"] -= sizeof(Word);
    }
    if (ours.type != real.type || ours.numbers.size() != real.numbers.size())
      differences_.insert(kind + "shape");
    for (const auto& [field, value] : real.numbers) {
      if (isCircumstance(real.type, field) || (field.starts_with("regs[") && !isRecorded(field))) continue;
      if (ours.numbers[field] != value) differences_.insert(kind + field);
    }
    if (ours.callchain != real.callchain) differences_.insert(kind + "ips");
    if (ours.stack != real.stack) differences_.insert(kind + "stack.data");
    if (Path(ours.name).filename() != Path(real.name).filename()) differences_.insert(kind + "name");
  }

  // Recordings have no flags or segment registers, nor the upper registers of a 32-bit task.
  bool isRecorded(const std::string& field) const {
    return std::ranges::any_of(run_.arch->registers,
                               [&](const RegisterInfo& info) { return registerField(info) == field; });
  }

  static std::string registerField(const RegisterInfo& info) {
    return fmt::format("regs[{}]", static_cast<unsigned>(info.perf));
  }

  const SteppedRun& run_;
  std::span<const PerfRecord* const> samples_;
  Fields differences_;
};

PerfData exported(const Path& recording, const Arch& kernel, const std::string& samples,
                  const std::string& stackSize = "8192") {
  const ScratchDirectory scratch;
  const CommandResult result =
      runTool({"export", recording, "--format", "perf", "--kernel", std::string(kernel.name), "--sample",
               samples, "--stack-size", stackSize, "-o", scratch / "out"});
  EXPECT_TRUE(result.status.succeeded()) << result.errors;
  return PerfData(scratch / "out/perf.data");
}

// Spoils one word after another, up to the start of the first sample's stack.
Fields noticedWhenSpoilt(Comparison& comparison, const PerfData& data) {
  constexpr std::size_t kBytesSpoilt = 1024;
  Fields noticed;
  for (std::size_t offset = 0; offset < kBytesSpoilt; offset += sizeof(Word)) {
    Bytes spoilt = data.records;
    spoilt[offset] ^= 0x10;
    try {
      noticed.merge(comparison.differences(data.event, spoilt));
    } catch (const Error&) {
      noticed.insert("the framing");
    }
  }
  return noticed;
}

void expectExportLikeKernel(SteppingGuest& guest, const Arch& kernel, const Arch& arch,
                            const std::string& name) {
  SCOPED_TRACE(fmt::format("{} for {}", name, arch.name));
  // The kernel is asked for just the event that an exported file claims.
  const Path any = shareDirectory() / fmt::format("golden/recordings/signal/plain.{}.ucr", arch.name);
  const SteppedRun run = guest.run(guestCaseProgram(arch, name), exported(any, kernel, "0").event);
  const ScratchDirectory scratch;
  const std::vector<const PerfRecord*> samples = writeRealRecording(run, name, scratch / "real.ucr");
  ASSERT_GT(samples.size(), run.stops.size() * 3 / 4);
  const PerfData data = exported(scratch / "real.ucr", kernel, fmt::format("0-{}", samples.size() - 1));
  EXPECT_THAT(Comparison(run, samples).differences(data.event, data.records), IsEmpty());

  Comparison comparison(run, std::span(samples).first(1));

  const auto sp = fmt::format("sample.regs[{}]", static_cast<unsigned>(arch.findRegister(arch.sp)->perf));
  EXPECT_THAT(noticedWhenSpoilt(comparison, exported(scratch / "real.ucr", kernel, "0")),
              IsSupersetOf<std::string>({"comm.name", "mmap2.addr", "mmap2.len", "mmap2.pgoff", "mmap2.prot",
                                         "sample.ip", "sample.abi", sp, "sample.stack.data"}));
  const PerfData shorter = exported(scratch / "real.ucr", kernel, "0", "64");
  EXPECT_THAT(comparison.differences(shorter.event, shorter.records),
              IsSupersetOf({"sample.stack.size", "sample.stack.dyn_size"}));
}

struct RealSamples : ::testing::TestWithParam<const Arch*> {};

TEST_P(RealSamples, ExportMatchesTheKernelsRecords) {
  const Arch& kernel = *GetParam();
  // Its stack copies are whole on the usual stack, and end early on the other.
  const std::string name = "signal/alternate_stack";
  std::vector<const Arch*> archs;
  std::vector<Path> programs;
  for (const Arch* arch : allArchs()) {
    if (arch != &kernel && arch->widerKernel != kernel.name) continue;
    archs.push_back(arch);
    programs.push_back(guestCaseProgram(*arch, name));
  }
  SteppingGuest guest(distributionKernel(kernel), programs);
  for (const Arch* arch : archs) expectExportLikeKernel(guest, kernel, *arch, name);

  SteppedRun run = guest.run(programs[0], samplingEvent(kernel));
  const ScratchDirectory scratch;
  const auto record = [&] { writeRealRecording(run, name, scratch / "real.ucr"); };
  run.stops.at(3).sample.value().stack.at(0) ^= 1;
  EXPECT_THAT(record, failsWith("perf sample and ptrace disagree on the stack"));
  std::swap(run.stops.at(1).sample, run.stops.at(2).sample);
  EXPECT_THAT(record, failsWith("perf sample and ptrace disagree on"));
  // The shadow stack checks itself here as under every other tracer.
  run.stops.erase(run.stops.begin() + 10, run.stops.begin() + 40);
  EXPECT_THAT(record, failsWith("lost track of the callchain"));
}

INSTANTIATE_TEST_SUITE_P(Kernels, RealSamples, ::testing::ValuesIn(allArchs().begin(), allArchs().end()),
                         [](const auto& test) { return std::string(test.param->name); });

}  // namespace
}  // namespace unwindcheck
