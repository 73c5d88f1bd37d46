// A signal trampoline with no table. Only its instructions show what it is.
//
// @runtime freestanding
#include "freestanding.h"

static Page page;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? touch main _start");
  if (number == SIGSEGV) open_page(&page);
}

NOINLINE int touch(void) { return page.bytes[0]; }

int main(void) {
  handle_signal(SIGSEGV, handler, 0, bare_signal_return);
  close_page(&page);
  return touch() != 0;
}
