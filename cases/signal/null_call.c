// A call through a null pointer. A PC of 0 ends a chain anywhere but in an interrupted frame.
//
// @runtime freestanding
#include "freestanding.h"

static int (*volatile unset)(void);

SIGNAL_HANDLER void handler(int number) {
  EXPECT_CHAIN("handler ? ? caller main _start");
  exit_with(number != SIGSEGV);
}

NOINLINE int caller(void) { return opaque(unset()); }

int main(void) {
  handle_signal(SIGSEGV, handler, 0, signal_return);
  caller();
  return 1;
}
