// Runs in the guest: attaches probes, enters the kernel while the host watches, and hands back what the
// kernel's unwinder said. messages.hpp has the conversation.
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <fstream>

#include "system/channel.hpp"
#include "system/kernel/probe/attachment.hpp"
#include "system/kernel/probe/programs.hpp"

namespace unwindcheck::kernel {
namespace {

// A sweep fires its probe twice for each instruction; other probes fire once in a round.
constexpr std::uint32_t kSweepCapacity = 32768;
constexpr std::uint32_t kRoundCapacity = 16;
constexpr const char* kJitSwitch = "/proc/sys/net/core/bpf_jit_enable";

alignas(4096) std::array<char, 4096> freshPage;

// The host steps from here into the kernel, and back.
void startingLine(Round round) {
  switch (round.workload) {
    case Workload::rename:
      // The name makes the samples of the two helpers differ, which the lookup of answers needs.
      prctl(PR_SET_NAME, round.helper == Helper::getStack ? "get_stack" : "get_stackid");
      break;
    case Workload::syscall:
      syscall(SYS_getppid);
      break;
    case Workload::pageFault:
      *static_cast<volatile char*>(freshPage.data()) = 1;
      break;
    case Workload::badPointer:
      prctl(PR_GET_PDEATHSIG, nullptr);
      break;
  }
}

// The first fault would also make page tables and refill the allocator's lists.
void makePageFresh() {
  munlock(freshPage.data(), freshPage.size());
  *static_cast<volatile char*>(freshPage.data()) = 1;
  if (madvise(freshPage.data(), freshPage.size(), MADV_DONTNEED) != 0)
    throw systemError("cannot drop a page");
}

void setJit(Jit jit) {
  if (jit == Jit::asBooted) return;
  // A kernel without the switch has no JIT.
  if (jit == Jit::off && access(kJitSwitch, F_OK) != 0) return;
  if (!(std::ofstream(kJitSwitch) << (jit == Jit::on) << std::flush))
    throw Refusal("the kernel's BPF JIT cannot be turned {}", jit == Jit::on ? "on" : "off");
}

// A record is "level,number,time,flags;message\n".
std::vector<std::string> readMessages(const FileDescriptor& log) {
  std::vector<std::string> messages;
  std::array<char, 8192> buffer;
  for (ssize_t size = 0; (size = read(log.get(), buffer.data(), buffer.size())) > 0;) {
    std::string_view record(buffer.data(), size);
    record.remove_prefix(record.find(';') + 1);
    messages.emplace_back(record.substr(0, record.find('\n')));
  }
  if (errno != EAGAIN) throw systemError("cannot read all of the kernel's log");
  return messages;
}

void serveRounds(const Setup& setup) {
  const std::uint32_t capacity = setup.jit == Jit::asBooted ? kSweepCapacity : kRoundCapacity;
  setJit(setup.jit);
  Programs programs(setup, capacity);
  const std::vector<KernelFunction> compiled = programs.compiled();
  if (setup.jit == Jit::on && compiled.empty())
    throw Refusal("the kernel's JIT leaves this program to the interpreter");
  Attachment attachment(setup, programs.entry(), capacity);
  const FileDescriptor log = openFile("/dev/kmsg", O_RDONLY | O_NONBLOCK);
  sendToHost(encode(Readiness{"", reinterpret_cast<std::uintptr_t>(&startingLine), compiled}));

  for (Bytes message; !(message = receiveFromHost()).empty();) {
    const auto round = decode<Round>(message);
    makePageFresh();
    lseek(log.get(), 0, SEEK_END);
    attachment.takePerfChains();
    programs.use(round.helper);
    // Through a pointer, or the compiler might run a copy.
    void (*volatile start)(Round) = startingLine;
    start(round);
    sendToHost(encode(Harvest{programs.chains(), attachment.takePerfChains(), readMessages(log)}));
  }
}

void serve() {
  // No fault but the one that is wanted, and no switch to another task, may come while the host watches.
  if (mlockall(MCL_CURRENT) != 0) throw systemError("cannot lock the probe in memory");
  const sched_param priority{.sched_priority = sched_get_priority_max(SCHED_FIFO)};
  if (sched_setscheduler(0, SCHED_FIFO, &priority) != 0) throw systemError("cannot become a real-time task");
  std::ofstream("/proc/sys/kernel/sched_rt_runtime_us") << -1;

  if (access("/proc/kallsyms", R_OK) != 0)
    throw Error("the kernel has no /proc/kallsyms; build it with CONFIG_KALLSYMS");
  sendToHost(asBytes(readFile("/proc/kallsyms")));
  for (Bytes message; !(message = receiveFromHost()).empty();) {
    try {
      serveRounds(decode<Setup>(message));
    } catch (const Refusal& refusal) {
      sendToHost(encode(Readiness{refusal.what()}));
    }
  }
}

}  // namespace
}  // namespace unwindcheck::kernel

int main() try { unwindcheck::kernel::serve(); } catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
