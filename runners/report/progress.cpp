#include "report/progress.hpp"

#include <unistd.h>

#include <cstdlib>

#include "support/text.hpp"

namespace unwindcheck {

using namespace std::chrono_literals;

bool isTerminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

ProgressMeter::ProgressMeter()
    : onTerminal_(isTerminal(STDERR_FILENO)),
      notBefore_(std::chrono::steady_clock::now() + (onTerminal_ ? 100ms : 1s)) {}

ProgressMeter::~ProgressMeter() {
  if (mustErase_) std::fputs("\r\x1b[K", stderr);
}

void ProgressMeter::show(std::uint64_t done, std::uint64_t total) {
  const auto now = std::chrono::steady_clock::now();
  const std::uint64_t quarters = 4 * done / total;
  if (now < notBefore_ || (!onTerminal_ && quarters == quartersShown_)) return;
  fmt::print(stderr, "{}Checked {} of {} samples{}", onTerminal_ ? "\r" : "", withCommas(done),
             withCommas(total), onTerminal_ ? "" : "\n");
  mustErase_ = onTerminal_;
  quartersShown_ = quarters;
  notBefore_ = now + 100ms;
}

}  // namespace unwindcheck
