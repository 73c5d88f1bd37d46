// An alternate stack above the interrupted frames, so SP falls where the chain crosses the signal frame.
//
// @runtime freestanding
#include "freestanding.h"

static Page page;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? touch main _start");
  if (number == SIGSEGV) open_page(&page);
}

NOINLINE int touch(void) { return page.bytes[opaque(0)]; }

int main(void) {
  _Alignas(16) char signal_stack[16384];
  use_signal_stack(signal_stack, sizeof signal_stack);
  handle_signal(SIGSEGV, handler, SA_ONSTACK, signal_return);
  close_page(&page);
  int sum = touch();

  handle_signal(SIGSEGV, handler, SA_ONSTACK, bare_signal_return);
  close_page(&page);
  sum += touch();
  escape(signal_stack);
  return sum;
}
