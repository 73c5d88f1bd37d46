#include "system/kernel/probe/attachment.hpp"

#include <bpf/bpf.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>

namespace unwindcheck::kernel {
namespace {

// The ring never fills by half, so it neither wraps nor wakes anybody.
constexpr std::size_t kRingBytesPerSample = 512;

std::uint32_t numberIn(const std::string& path, std::string_view option) {
  std::uint32_t number = 0;
  if (!(std::ifstream(path) >> number)) throw Refusal("the kernel has no {}; it needs {}", path, option);
  return number;
}

long openPerfEvent(const Setup& setup) {
  perf_event_attr event{.size = sizeof event};
  event.sample_period = 1;
  event.sample_type = PERF_SAMPLE_CALLCHAIN;
  event.exclude_callchain_user = 1;
  if (setup.kind == ProbeKind::tracepoint) {
    event.type = PERF_TYPE_TRACEPOINT;
    event.config = numberIn("/sys/kernel/tracing/events/" + setup.target + "/id", "CONFIG_EVENT_TRACING");
  } else {
    event.type = numberIn("/sys/bus/event_source/devices/kprobe/type", "CONFIG_KPROBE_EVENTS");
    event.config = setup.kind == ProbeKind::kretprobe ? 1 : 0;
    event.kprobe_func = reinterpret_cast<std::uintptr_t>(setup.target.c_str());
  }
  return syscall(SYS_perf_event_open, &event, 0, -1, -1, 0);
}

int attachKprobeMulti(const Setup& setup, int program) {
  const char* function = setup.target.c_str();
  bpf_link_create_opts options{.sz = sizeof options};
  options.kprobe_multi.cnt = 1;
  options.kprobe_multi.syms = &function;
  return bpf_link_create(program, 0, BPF_TRACE_KPROBE_MULTI, &options);
}

}  // namespace

Attachment::Attachment(const Setup& setup, int program, std::uint32_t capacity) {
  if (setup.kind == ProbeKind::rawTracepoint) {
    const std::string name = Path(setup.target).filename();
    link_ = FileDescriptor(unlessRefused(bpf_raw_tracepoint_open(name.c_str(), program), "a raw tracepoint"));
  } else if (setup.kind == ProbeKind::kprobeMulti) {
    link_ = FileDescriptor(unlessRefused(attachKprobeMulti(setup, program), "a kprobe_multi link"));
  } else {
    link_ = FileDescriptor(unlessRefused(openPerfEvent(setup), "a perf event on " + setup.target));
    ring_.emplace(link_, getpagesize() + std::bit_ceil(capacity * kRingBytesPerSample));
    unlessRefused(ioctl(link_.get(), PERF_EVENT_IOC_SET_BPF, program), "a BPF program on a perf event");
  }
}

std::vector<RawChain> Attachment::takePerfChains() {
  if (!ring_) return {};
  perf_event_mmap_page& page = *ring_->as<perf_event_mmap_page>();
  if (page.data_head > page.data_size) throw Error("perf's ring buffer has wrapped");
  WireReader records({ring_->as<std::uint8_t>() + static_cast<std::size_t>(page.data_offset + page.data_tail),
                      static_cast<std::size_t>(page.data_head - page.data_tail)});
  std::vector<RawChain> chains;
  while (!records.atEnd()) {
    const auto header = records.fixed<perf_event_header>();
    WireReader record(records.raw(header.size - sizeof header));
    if (header.type != PERF_RECORD_SAMPLE) continue;
    RawChain& chain = chains.emplace_back();
    for (auto left = record.fixed<std::uint64_t>(); left > 0; --left) {
      const auto pc = record.fixed<std::uint64_t>();
      if (pc != PERF_CONTEXT_KERNEL) chain.pcs.push_back(pc);
    }
  }
  page.data_tail = page.data_head;
  return chains;
}

}  // namespace unwindcheck::kernel
