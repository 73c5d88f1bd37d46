// Handlers that return to the vDSO's trampolines, with and without SA_SIGINFO. x86_64 has none.
//
// @runtime freestanding
// @needs vdso
// @archs i686 aarch64
#include "freestanding.h"

static Page page;

SIGNAL_HANDLER void with_info(int number) {
  EXPECT_CHAIN("with_info ? touch provoke main _start");
  if (number == SIGSEGV) open_page(&page);
}

SIGNAL_HANDLER void classic(int number) {
  EXPECT_CHAIN("classic ? touch provoke main _start");
  if (number == SIGSEGV) open_page(&page);
}

NOINLINE int touch(void) { return page.bytes[0]; }

NOINLINE int provoke(SignalHandler* handler, int flags) {
  install_handler(SIGSEGV, handler, flags, NULL);
  close_page(&page);
  return opaque(touch());
}

int main(void) { return provoke(with_info, SA_SIGINFO) + provoke(classic, 0); }
