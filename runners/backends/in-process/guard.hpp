// Running code that may crash or never return.
#pragma once

#include <chrono>
#include <csetjmp>
#include <optional>
#include <string>

namespace unwindcheck {

// Makes faults, aborts and overdue code end the innermost `guarded`. It takes the alternate signal stack.
void installGuard();

// From now on, `guarded` code that uses this much processor time is taken to be in an endless loop.
void allowProcessorTime(std::chrono::milliseconds time);

struct Mishap {
  int signal = 0;

  bool isEndlessLoop() const;
  // "SIGSEGV in the unwinder"
  std::string describe() const;
};

// Where a mishap leads. For `guarded` alone.
struct GuardScope {
  GuardScope();
  GuardScope(const GuardScope&) = delete;
  GuardScope& operator=(const GuardScope&) = delete;
  ~GuardScope();

  sigjmp_buf landing;  // NOLINT(modernize-avoid-c-arrays)
  GuardScope* outer;
};

// No destructor runs in code that is abandoned.
template <typename Code>
std::optional<Mishap> guarded(const Code& code) {
  GuardScope scope;
  if (const int signal = sigsetjmp(scope.landing, 0); signal != 0) return Mishap{signal};
  code();
  return std::nullopt;
}

}  // namespace unwindcheck
