// A fault in a leaf, whose handler returns. The interrupted frame's PC is exact, not a return address.
//
// @runtime freestanding
#include "freestanding.h"

static Page page;

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? touch middle main _start");
  if (number == SIGSEGV) open_page(&page);
}

NOINLINE int touch(void) { return page.bytes[0]; }

NOINLINE int middle(int value) { return touch() + value; }

int main(void) {
  handle_signal(SIGSEGV, handler, 0, signal_return);
  close_page(&page);
  return middle(5) != 5;
}
