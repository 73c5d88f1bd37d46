// A fault inside a signal handler: two signal frames in one chain.
//
// @runtime freestanding
#include "freestanding.h"

static Page first_page, second_page;

NOINLINE int touch(Page* page) { return page->bytes[0]; }

SIGNAL_HANDLER void inner_handler(int number) {
  EXPECT_CHAIN("inner_handler ? touch outer_handler ? touch main _start");
  if (number == SIGSEGV) open_page(&second_page);
}

SIGNAL_HANDLER void outer_handler(int number) {
  handle_signal(number, inner_handler, 0, signal_return);
  touch(&second_page);
  open_page(&first_page);
}

int main(void) {
  handle_signal(SIGSEGV, outer_handler, SA_NODEFER, signal_return);
  close_page(&first_page);
  close_page(&second_page);
  return touch(&first_page) != 0;
}
