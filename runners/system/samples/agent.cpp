// Runs in a guest. Single-steps each program that the host names, while the kernel takes a perf sample at
// every instruction. It judges nothing: the host has the shadow stack.
#include <elf.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include <atomic>
#include <csignal>

#include "system/channel.hpp"
#include "system/samples/messages.hpp"

namespace unwindcheck {
namespace {

class BreakpointEvent {
 public:
  BreakpointEvent(const perf_event_attr& attr, pid_t task)
      : attr_(attr),
        event_(static_cast<int>(syscall(SYS_perf_event_open, &attr_, task, -1, -1, PERF_FLAG_FD_CLOEXEC))) {
    if (!event_) throw systemError("the kernel lacks CONFIG_PERF_EVENTS=y, or refuses a breakpoint event");
    void* start =
        mmap(nullptr, pageSize_ + kBufferBytes, PROT_READ | PROT_WRITE, MAP_SHARED, event_.get(), 0);
    if (start == MAP_FAILED) throw systemError("cannot map the event's buffer");
    control_ = static_cast<perf_event_mmap_page*>(start);
  }
  BreakpointEvent(const BreakpointEvent&) = delete;
  BreakpointEvent& operator=(const BreakpointEvent&) = delete;
  ~BreakpointEvent() { munmap(control_, pageSize_ + kBufferBytes); }

  void moveTo(std::uint64_t address) {
    attr_.bp_addr = address;
    // The rest must be as the kernel has it now.
    attr_.disabled = attr_.enable_on_exec = 0;
    if (ioctl(event_.get(), PERF_EVENT_IOC_MODIFY_ATTRIBUTES, &attr_) != 0)
      throw systemError("cannot move the breakpoint to {:#x}", address);
  }

  // The task is stopped, so nothing is written meanwhile.
  Bytes takeRecords() {
    const ByteView buffer(reinterpret_cast<const std::uint8_t*>(control_) + pageSize_, kBufferBytes);
    std::atomic_thread_fence(std::memory_order_acquire);
    const auto size = static_cast<std::size_t>(control_->data_head - control_->data_tail);
    const ByteView toEnd = buffer.subspan(static_cast<std::size_t>(control_->data_tail % kBufferBytes));
    const ByteView first = toEnd.first(std::min(size, toEnd.size()));
    Bytes records(first.begin(), first.end());
    records.insert(records.end(), buffer.data(), buffer.data() + (size - first.size()));
    control_->data_tail = control_->data_head;
    return records;
  }

 private:
  // Room for the largest sample, and a power of two pages.
  static constexpr std::size_t kBufferBytes = 128 << 10;

  const std::size_t pageSize_ = getpagesize();
  perf_event_attr attr_;
  FileDescriptor event_;
  perf_event_mmap_page* control_ = nullptr;
};

class Stepping {
 public:
  Stepping(const SteppingOrder& order, const std::string& program) : order_(order), task_(fork()) {
    if (task_ < 0) throw systemError("fork failed");
    if (task_ != 0) return;
    ptrace(PTRACE_TRACEME);
    std::raise(SIGSTOP);
    // The kernel cuts a stack copy at the top of the address space. A real environment, and address
    // randomisation, keep the frames away from there.
    std::string padding = "PADDING=" + std::string(order.event.sample_stack_user, '.');
    execle(program.c_str(), program.c_str(), nullptr, std::array<char*, 2>{padding.data()}.data());
    _exit(EXIT_FAILURE);
  }

  // Nothing is sent before the end: while the agent waits for the host, the guest's clock runs on.
  ByteView run() {
    int status = waitForTask();
    BreakpointEvent event(order_.event, task_);
    status = resume(PTRACE_CONT, 0);
    if (!WIFSTOPPED(status))
      throw Error("the kernel does not run the program; a 32-bit one needs CONFIG_IA32_EMULATION=y");
    noteVdso();
    note(Observation::records, event.takeRecords());
    for (std::uint32_t stops = 0; WIFSTOPPED(status); ++stops) {
      if (stops == order_.mostStops) throw Error("the program has not ended after {} steps", stops);
      event.moveTo(noteState());
      status = resume(PTRACE_SINGLESTEP, WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status));
      note(Observation::records, event.takeRecords());
    }
    note(Observation::status, {reinterpret_cast<const std::uint8_t*>(&status), sizeof status});
    return report_.bytes();
  }

 private:
  void note(Observation what, ByteView content) {
    report_.fixed(what);
    report_.blob(content);
  }

  int waitForTask() const {
    int status = 0;
    if (waitpid(task_, &status, 0) != task_) throw systemError("cannot wait for the program");
    return status;
  }

  int resume(__ptrace_request how, long signal) const {
    if (ptrace(how, task_, nullptr, signal) != 0) throw systemError("cannot resume the program");
    return waitForTask();
  }

  // Up to the first page that cannot be read.
  Bytes readMemory(std::uintptr_t address, std::size_t size) const {
    Bytes bytes(size);
    const iovec local{bytes.data(), size};
    const iovec remote{reinterpret_cast<void*>(address), size};  // NOLINT(performance-no-int-to-ptr)
    const ssize_t count = process_vm_readv(task_, &local, 1, &remote, 1, 0);
    if (count < 0 && errno == ENOSYS) throw Error("the kernel lacks CONFIG_CROSS_MEMORY_ATTACH=y");
    bytes.resize(std::max<ssize_t>(count, 0));
    return bytes;
  }

  void noteVdso() {
    const std::string maps = readFile(fmt::format("/proc/{}/maps", task_));
    const std::size_t name = maps.find("[vdso]");
    if (name == std::string::npos) return;
    char* dash = nullptr;
    const std::uintptr_t start = std::strtoul(&maps[maps.rfind('\n', name) + 1], &dash, 16);
    WireWriter vdso;
    vdso.number(start);
    vdso.raw(readMemory(start, std::strtoul(dash + 1, nullptr, 16) - start));
    note(Observation::vdso, vdso.bytes());
  }

  // Returns the PC.
  std::uintptr_t noteState() {
    std::array<std::uint8_t, 512> set{};
    iovec place{set.data(), set.size()};
    if (ptrace(PTRACE_GETREGSET, task_, long{NT_PRSTATUS}, &place) != 0)
      throw systemError("cannot read the registers");
    const auto wordAt = [&](std::size_t offset) {
      std::uintptr_t word = 0;
      std::memcpy(&word, &set.at(offset), order_.wordSize);
      return word;
    };
    note(Observation::registers, ByteView(set).first(place.iov_len));
    note(Observation::stack, readMemory(wordAt(order_.spOffset), order_.event.sample_stack_user));
    return wordAt(order_.pcOffset);
  }

  const SteppingOrder order_;
  const pid_t task_;
  WireWriter report_;
};

}  // namespace
}  // namespace unwindcheck

int main() try {
  using namespace unwindcheck;
  while (true) {
    const Bytes message = receiveFromHost();
    WireReader in(message);
    const auto order = in.fixed<SteppingOrder>();
    sendToHost(Stepping(order, std::string(asText(in.rest()))).run());
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
