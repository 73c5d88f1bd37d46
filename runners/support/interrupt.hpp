#pragma once

#include <functional>
#include <list>

namespace unwindcheck {

// From now on SIGINT, SIGTERM and SIGHUP run every live InterruptGuard, newest first, and then end the
// process by that signal. Call it before any thread starts.
void handleInterrupts();

// Clean-up for the one way out that runs no destructors.
class InterruptGuard {
 public:
  explicit InterruptGuard(std::function<void()> cleanUp);
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace unwindcheck
