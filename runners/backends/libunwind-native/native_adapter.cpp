#include "backends/libunwind-native/native_adapter.hpp"

#include <sys/time.h>

#include <csetjmp>
#include <csignal>

namespace unwindcheck {
namespace {

constexpr std::array kFatalSignals{SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGPROF};
// Of processor time, for one sample.
constexpr int kLoopSeconds = 10;

sigjmp_buf escape;

void watch(void (*handler)(int), int seconds) {
  const itimerval limit{.it_value = {.tv_sec = seconds}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  for (const int signal : kFatalSignals) std::signal(signal, handler);
}

// Returns the signal that ended `work`, or 0. libunwind calls abort() for whole kinds of images, and a new
// process for each of their samples would be slow.
int runGuarded(const std::function<void()>& work) {
  const int signal = sigsetjmp(escape, 1);
  if (signal == 0) {
    watch([](int caught) { siglongjmp(escape, caught); }, kLoopSeconds);
    work();
  }
  watch(SIG_DFL, 0);
  return signal;
}

}  // namespace

NativeAdapter::NativeAdapter(std::string name, const Target& target, const unw_accessors_t& accessors)
    : name_(std::move(name)),
      target_(target),
      accessors_(accessors),
      remote_(makeLibunwindSpace(accessors)),
      walk_(*target.arch) {
  if (target.arch->name != UNWINDCHECK_HOST)
    throw Unsupported("this libunwind is built for {}", UNWINDCHECK_HOST);
}

// libunwind keeps the .debug_frame sections of other processes in its local address space.
void NativeAdapter::setLayout(const AddressSpace& space) {
  space_ = &space;
  unw_flush_cache(remote_.get(), 0, 0);
  unw_flush_cache(unw_local_addr_space, 0, 0);
}

void NativeAdapter::unwind(const Sample& sample, FrameSink& frames) {
  void* argument = present(sample);
  const int signal = runGuarded([&] { walk_.run(remote_, argument, frames); });
  if (signal == 0) return;
  frames.crashed(signal == SIGPROF ? "libunwind is in an endless loop"
                                   : fmt::format("libunwind raised SIG{}", sigabbrev_np(signal)));
  // The old one is still locked.
  remote_ = makeLibunwindSpace(accessors_);
  setLayout(*space_);
}

}  // namespace unwindcheck
