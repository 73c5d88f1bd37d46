#include "backends/in-process/guard.hpp"

#include <sys/time.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>

#include "support/error.hpp"

namespace unwindcheck {
namespace {

// Processor time, so that the load on the machine does not matter.
constexpr std::chrono::milliseconds kTick{50};

std::atomic<GuardScope*> innermost = nullptr;
std::atomic<long> ticksLeft = 0;

void onSignal(int signal) {
  GuardScope* scope = innermost.load(std::memory_order_relaxed);
  if (signal == SIGPROF) {
    if (scope == nullptr || --ticksLeft >= 0) return;
    while (scope->outer != nullptr) scope = scope->outer;
  }
  if (scope != nullptr) siglongjmp(scope->landing, signal);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void installGuard() {
  static std::array<char, 64 << 10> memory;
  const stack_t stack{.ss_sp = memory.data(), .ss_size = memory.size()};
  if (sigaltstack(&stack, nullptr) != 0) throw systemError("cannot set a signal stack");
  // No signal is blocked in the handler, so a jump out of it need not restore the mask.
  struct sigaction action {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF})
    sigaction(signal, &action, nullptr);
  const timeval tick{.tv_usec = std::chrono::microseconds(kTick).count()};
  const itimerval timer{tick, tick};
  if (setitimer(ITIMER_PROF, &timer, nullptr) != 0) throw systemError("cannot set a timer");
}

void allowProcessorTime(std::chrono::milliseconds time) {
  ticksLeft.store(static_cast<long>(time / kTick), std::memory_order_relaxed);
}

bool Mishap::isEndlessLoop() const { return signal == SIGPROF; }

std::string Mishap::describe() const {
  if (isEndlessLoop()) return "the unwinder is in an endless loop";
  return std::string("SIG") + sigabbrev_np(signal) + " in the unwinder";
}

GuardScope::GuardScope() : outer(innermost.load(std::memory_order_relaxed)) {
  innermost.store(this, std::memory_order_relaxed);
}

GuardScope::~GuardScope() { innermost.store(outer, std::memory_order_relaxed); }

}  // namespace unwindcheck
