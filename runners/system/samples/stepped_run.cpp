#include "system/samples/stepped_run.hpp"

#include <linux/hw_breakpoint.h>
#include <sys/mman.h>

#include <algorithm>

#include "arch/debugging.hpp"
#include "arch/execution.hpp"
#include "arch/machine.hpp"
#include "recording/vdso.hpp"
#include "system/samples/messages.hpp"

namespace unwindcheck {
namespace {

// perf's default.
constexpr std::uint32_t kStackCopyBytes = 8192;
// The report must fit the guest's memory.
constexpr std::uint32_t kMostStops = 8000;

// Its file name stays, for it is the image's name and the task's.
std::string nameInGuest(std::size_t number, const Path& program) {
  return fmt::format("{}/{}", number, program.filename().string());
}

GuestOptions optionsFor(const KernelImage& kernel, std::span<const Path> programs) {
  GuestOptions options{
      .kernel = kernel,
      .program = guestProgram(*kernel.arch, "stepping-agent"),
      // That of the other recordings, if they name one: some cases need its features.
      .cpu = std::string(executionOf(*kernel.arch).qemuCpu),
      // The vDSO reads the clock again if a tick came meanwhile. In real time one always would, at this pace.
      .qemuArguments = {"-icount", "shift=0,sleep=off"}};
  if (options.cpu.empty()) options.cpu = machineOf(*kernel.arch).cpu;
  for (std::size_t i = 0; i < programs.size(); ++i)
    options.files.push_back({nameInGuest(i, programs[i]), programs[i]});
  return options;
}

std::uint32_t offsetInRegisterSet(const Arch& arch, DwarfReg reg) {
  const std::span<const std::string_view> names = debuggingOf(arch).generalRegisters;
  return static_cast<std::uint32_t>(std::ranges::find(names, arch.findRegister(reg)->name) - names.begin()) *
         arch.wordSize;
}

// The bias follows from the kernel's record of its code.
Module placeProgram(const std::shared_ptr<const ElfImage>& image, std::span<const PerfRecord> start) {
  for (const PerfRecord& record : start) {
    if (record.type != PERF_RECORD_MMAP2 || Path(record.name).filename() != image->name()) continue;
    for (const ElfImage::Segment& segment : image->segments()) {
      const std::uint64_t lead = segment.offset - record.numbers.at("pgoff");
      if ((record.numbers.at("prot") & PROT_EXEC) != 0 && segment.executable &&
          lead < record.numbers.at("len"))
        return {image, record.numbers.at("addr") + lead - segment.address};
    }
  }
  throw Error("the kernel left no record of mapping {}", image->name());
}

void readObservation(Observation what, ByteView content, const perf_event_attr& event, SteppedRun& run) {
  WireReader in(content);
  switch (what) {
    case Observation::vdso: {
      const Address start = in.number();
      return run.layout.modules.push_back(vdsoAt(start, in.rest()));
    }
    case Observation::registers:
      return debuggingOf(*run.arch).load(content, run.stops.emplace_back().registers);
    case Observation::stack:
      return run.stops.back().stack.assign(content.begin(), content.end());
    case Observation::records:
      for (PerfRecord& record : readPerfRecords(event, content)) {
        if (run.stops.empty()) {
          run.start.push_back(std::move(record));
        } else if (record.type == PERF_RECORD_SAMPLE && !run.stops.back().sample) {
          run.stops.back().sample = std::move(record);
        }
      }
      return;
    case Observation::status:
      if (const int status = in.fixed<int>(); status != 0)
        throw Error("it ended with the wait status {:#x}", status);
  }
}

}  // namespace

perf_event_attr samplingEvent(const Arch& kernel) {
  perf_event_attr event{};
  event.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
  event.exclude_kernel = event.exclude_hv = event.exclude_callchain_kernel = 1;
  event.mmap = event.mmap2 = 1;
  event.sample_regs_user = kernel.perfRegisters;
  event.sample_stack_user = kStackCopyBytes;
  return event;
}

SteppingGuest::SteppingGuest(const KernelImage& kernel, std::vector<Path> programs)
    : kernel_(*kernel.arch),
      programs_(std::move(programs)),
      options_(optionsFor(kernel, programs_)),
      guest_(options_) {}

SteppedRun SteppingGuest::run(const Path& program, perf_event_attr event) {
  const MappedFile file(program);
  const auto image =
      std::make_shared<const ElfImage>(program.filename(), Bytes(file.bytes().begin(), file.bytes().end()));
  const Arch& arch = image->arch();
  event.size = PERF_ATTR_SIZE_VER7;
  event.type = PERF_TYPE_BREAKPOINT;
  event.config = 0;
  event.bp_type = HW_BREAKPOINT_X;
  event.bp_len = machineOf(kernel_).breakpointLength;
  event.sample_period = 1;
  // The buffer of an event that follows one task on any processor cannot be inherited.
  event.inherit = 0;
  // Only the events of a hardware counter may ask for such registers as the SVE vector length.
  for (const RegisterInfo& info : kernel_.registers) {
    if (info.gdb == GdbReg::absent)
      event.sample_regs_user &= ~(std::uint64_t{1} << static_cast<unsigned>(info.perf));
  }

  WireWriter order;
  order.fixed(SteppingOrder{event, arch.wordSize, offsetInRegisterSet(arch, arch.pc),
                            offsetInRegisterSet(arch, arch.sp), kMostStops});
  order.raw(asBytes('/' + nameInGuest(std::ranges::find(programs_, program) - programs_.begin(), program)));
  guest_.sendMessage(order.bytes());
  const Bytes report = guest_.receiveMessage();

  SteppedRun run{&arch, description_, options_.cpu, guest_.kernelRelease()};
  for (WireReader in(report); !in.atEnd();) {
    const auto what = in.fixed<Observation>();
    readObservation(what, in.blob(), event, run);
  }
  run.layout.modules.insert(run.layout.modules.begin(), placeProgram(image, run.start));
  return run;
}

}  // namespace unwindcheck
