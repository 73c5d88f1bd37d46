#include "support/interrupt.hpp"

#include <csignal>
#include <mutex>
#include <thread>

namespace unwindcheck {
namespace {

std::mutex guardsMutex;
std::list<std::function<void()>> guards;

void cleanUpAndEnd(sigset_t signals) {
  int signal = 0;
  sigwait(&signals, &signal);
  // Never unlocked: other threads stop at their next guard, before they can report a killed child as a crash.
  guardsMutex.lock();
  for (const auto& cleanUp : guards) cleanUp();
  std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(signal);
}

}  // namespace

void handleInterrupts() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    sigaction(signal, nullptr, &inherited);
    // Respects nohup.
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(cleanUpAndEnd, signals).detach();
}

InterruptGuard::InterruptGuard(std::function<void()> cleanUp) {
  const std::scoped_lock lock(guardsMutex);
  entry_ = guards.insert(guards.begin(), std::move(cleanUp));
}

InterruptGuard::~InterruptGuard() {
  const std::scoped_lock lock(guardsMutex);
  guards.erase(entry_);
}

}  // namespace unwindcheck
